package dev.runnel.reference;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.MethodTree;
import dev.runnel.docs.Pages;
import dev.runnel.runtime.StreamContext;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/// Writes the Markdown of one family: signatures and descriptions from the library's source, and output from runs.
final class ReferencePage {
    /// A Javadoc link such as `[Type]`, `[#method(Parameter)]` or `[Type#method]`, outside code.
    private static final Pattern LINK = Pattern.compile("`[^`]*`|\\[([\\w.]*)(?:#(\\w+)(?:\\([^)]*\\))?)?]");

    private final Family family;
    private final List<Path> exported = SourceFile.exported();
    private final Map<Path, SourceFile> parsed = new HashMap<>();

    ReferencePage(Family family) throws IOException {
        this.family = family;
    }

    String markdown() throws Exception {
        String subject = family.subject().getSimpleName();
        StringBuilder page = new StringBuilder("""
                <!-- Written by ReferenceTest. Edit the Javadoc of %s, or the examples in %s.java. -->

                # %s

                %sSee %s for the ideas, and [how to read an entry](index.md#how-to-read-an-entry).
                """.formatted(
                        family.isMixed() ? "each class" : subject,
                        family.examples().getSimpleName(),
                        family.title(),
                        family.isMixed() ? "" : "Methods of `" + subject + "`. ",
                        family.guide()));
        SourceFile examples = SourceFile.parse(
                Path.of("src/test/java", family.examples().getName().replace('.', '/') + ".java"));
        Map<String, Operation> operations = family.operations().stream()
                .collect(Collectors.toMap(it -> it.example().getName(), it -> it));
        for (MethodTree example : examples.methods(family.examples())) {
            Operation operation = operations.get(example.getName().toString());
            String reused = operation.entry().example();
            page.append(heading(operation))
                    .append(reused.isEmpty() ? shown(operation, examples.body(example)) : Pages.blocksOf(reused));
        }
        return page.toString();
    }

    private String heading(Operation operation) throws IOException {
        SourceFile library = sourceOf(operation.subject());
        String overloads = library.publicMethods(operation.subject(), operation.name()).stream()
                .map(method -> "**`" + signature(method) + "`**\n\n"
                        + linked(library.javadoc(method).strip(), operation))
                .collect(Collectors.joining("\n\n"));
        return """

                ## %s

                %s

                - **Forks:** %s.
                - **Reads ahead:** %s.

                """.formatted(
                        operation.title(),
                        overloads,
                        operation.entry().forks(),
                        operation.entry().readsAhead());
    }

    private SourceFile sourceOf(Class<?> type) throws IOException {
        Path file = exported.stream()
                .filter(it -> SourceFile.className(it).equals(type.getNestHost().getName()))
                .findFirst()
                .orElseThrow();
        if (!parsed.containsKey(file)) {
            parsed.put(file, SourceFile.parse(file));
        }
        return parsed.get(file);
    }

    private String shown(Operation operation, String code) throws Exception {
        return """
                ```java
                %s
                ```

                ```%s
                %s
                ```
                """.formatted(
                code, code.contains("draw(") ? "marbles" : "text", outputOf(operation.example(), operation.entry()));
    }

    private String outputOf(Method example, Entry entry) throws Exception {
        AtomicBoolean forked = new AtomicBoolean();
        try (var _ = StreamContext.carry(() -> fork -> {
            forked.set(true);
            fork.run();
        })) {
            String output = Pages.outputOf(
                    family.isMixed()
                            ? () -> Surroundings.run(example)
                            : () -> VirtualTime.run(_ -> example.invoke(null)));
            assertThat(output).as("the output of %s", example).isNotBlank();
            if (entry.verifyForks()) {
                assertThat(forked.get())
                        .as("whether %s forks", example)
                        .isEqualTo(!entry.forks().startsWith(Entry.NO));
            }
            return output.stripTrailing();
        }
    }

    private static String signature(MethodTree method) {
        String parameters =
                method.getParameters().stream().map(Object::toString).collect(Collectors.joining(", "));
        String prefix = method.getModifiers().getFlags().contains(Modifier.STATIC) ? "static " : "";
        return (prefix + method.getReturnType() + " " + method.getName() + "(" + parameters + ")")
                .replaceAll("\\? (super|extends) |@Nullable(\\(\\))?\\s*", "");
    }

    private static String linked(String javadoc, Operation current) {
        return LINK.matcher(javadoc).replaceAll(link -> Matcher.quoteReplacement(resolve(link, current)));
    }

    private static String resolve(MatchResult link, Operation current) {
        if (link.group(1) == null) {
            return link.group();
        }
        String type = link.group(1).replaceFirst("^([a-z]\\w*\\.)+", "");
        String method = link.group(2);
        if (method == null) {
            return "`" + type + "`";
        }
        if (type.isEmpty() && method.equals(current.name())) {
            return "`" + link.group().replaceAll("[\\[#\\]]", "") + "`";
        }
        String text = "`" + (type.isEmpty() ? "" : type + ".") + method + "`";
        String target = (type.isEmpty() ? current.subject().getSimpleName() : type) + "." + method;
        return Family.allOperations().stream()
                .filter(other -> other.fullName().equals(target))
                .findFirst()
                .map(other -> "[" + text + "](" + other.link() + ")")
                .orElse(text);
    }
}
