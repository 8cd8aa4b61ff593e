package dev.runnel.reference;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.junit.jupiter.api.Test;

/// Doclint can demand comments only together with a tag for every parameter, so this test demands them instead.
class JavadocTest {
    @Test
    void everyPublicMemberHasJavadoc() throws IOException {
        List<String> bare = new ArrayList<>();
        for (Path file : SourceFile.exported()) {
            SourceFile source = SourceFile.parse(file);
            source.unit().getTypeDecls().forEach(type -> findBare(source, type, false, file + ":", bare));
        }
        assertThat(bare).as("public members without Javadoc").isEmpty();
    }

    private static void findBare(SourceFile source, Tree member, boolean inInterface, String owner, List<String> bare) {
        Declaration declaration = switch (member) {
            case ClassTree type -> new Declaration(type.getSimpleName(), type.getModifiers());
            case MethodTree method -> new Declaration(method.getName(), method.getModifiers());
            case VariableTree field -> new Declaration(field.getName(), field.getModifiers());
            default -> null;
        };
        if (declaration == null || !declaration.needsJavadoc(inInterface)) {
            return;
        }
        String name = owner + " " + declaration.name();
        if (source.javadoc(member) == null) {
            bare.add(name);
        }
        if (member instanceof ClassTree type) {
            boolean isInterface = type.getKind() == Tree.Kind.INTERFACE;
            type.getMembers().forEach(inner -> findBare(source, inner, isInterface, name, bare));
        }
    }

    private record Declaration(CharSequence name, ModifiersTree modifiers) {
        boolean needsJavadoc(boolean inInterface) {
            Set<Modifier> flags = modifiers.getFlags();
            boolean visible = inInterface ? !flags.contains(Modifier.PRIVATE) : flags.contains(Modifier.PUBLIC);
            return visible && !modifiers.toString().contains("@Override");
        }
    }
}
