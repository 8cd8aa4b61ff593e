package dev.runnel.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/// A Java file, as the compiler parses it.
record SourceFile(String text, CompilationUnitTree unit, DocTrees trees) {

    static SourceFile parse(Path file) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            var task = (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(file));
            return new SourceFile(
                    Files.readString(file), task.parse().iterator().next(), DocTrees.instance(task));
        }
    }

    /// The methods of its top-level class, in their order.
    List<MethodTree> methods() {
        return ((ClassTree) unit.getTypeDecls().getFirst())
                .getMembers().stream()
                        .filter(MethodTree.class::isInstance)
                        .map(MethodTree.class::cast)
                        .toList();
    }

    List<MethodTree> publicMethods(String name) {
        return methods().stream()
                .filter(method -> method.getName().contentEquals(name))
                .filter(method -> method.getModifiers().getFlags().contains(Modifier.PUBLIC))
                .toList();
    }

    /// The Markdown of a declaration's Javadoc, or null if it has none.
    String javadoc(Tree declaration) {
        return trees.getDocComment(trees.getPath(unit, declaration));
    }

    /// The statements of a method, as they are written.
    String body(MethodTree method) {
        int from = (int) trees.getSourcePositions().getStartPosition(unit, method.getBody());
        int until = (int) trees.getSourcePositions().getEndPosition(unit, method.getBody());
        return text.substring(from + "{\n".length(), until - "}".length())
                .stripTrailing()
                .stripIndent();
    }
}
