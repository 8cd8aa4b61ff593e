package dev.runnel.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import dev.runnel.docs.Pages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/// A Java file, as the compiler parses it.
record SourceFile(String text, CompilationUnitTree unit, DocTrees trees) {
    private static final Pattern EXPORTED = Pattern.compile(".*/src/main/java/(?!.*internal)[^-]*\\.java");

    /// The files of the packages that the library's modules export.
    static List<Path> exported() throws IOException {
        List<Path> exported = new ArrayList<>();
        try (var modules = Files.newDirectoryStream(Pages.ROOT, "stream-*")) {
            for (Path module : modules) {
                try (var files = Files.walk(module.resolve("src"))) {
                    files.filter(file -> EXPORTED.matcher(slashed(file)).matches())
                            .forEach(exported::add);
                }
            }
        }
        return exported;
    }

    /// The name of the top-level class in `file`.
    static String className(Path file) {
        return slashed(file).replaceAll(".*/java/|\\.java$", "").replace('/', '.');
    }

    private static String slashed(Path file) {
        return file.toString().replace('\\', '/');
    }

    static SourceFile parse(Path file) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            var task = (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(file));
            return new SourceFile(
                    Files.readString(file), task.parse().iterator().next(), DocTrees.instance(task));
        }
    }

    /// The methods of its top-level class, or of a class directly inside that, in their order.
    List<MethodTree> methods(Class<?> type) {
        ClassTree top = (ClassTree) unit.getTypeDecls().getFirst();
        ClassTree owner = members(top, ClassTree.class).stream()
                .filter(inner -> inner.getSimpleName().contentEquals(type.getSimpleName()))
                .findFirst()
                .orElse(top);
        return members(owner, MethodTree.class);
    }

    private static <T> List<T> members(ClassTree type, Class<T> kind) {
        return type.getMembers().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    List<MethodTree> publicMethods(Class<?> type, String name) {
        return methods(type).stream()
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
