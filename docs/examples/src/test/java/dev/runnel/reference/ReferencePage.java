package dev.runnel.reference;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.MethodTree;
import dev.runnel.docs.Pages;
import dev.runnel.runtime.StreamContext;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Locale;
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
    private final SourceFile library;
    private final SourceFile examples;

    ReferencePage(Family family) throws IOException {
        this.family = family;
        library = parse("stream-api/src/main/java", family.subject());
        examples = parse("docs/examples/src/test/java", family.examples());
    }

    private static SourceFile parse(String folder, Class<?> type) throws IOException {
        return SourceFile.parse(Pages.ROOT.resolve(folder, type.getName().replace('.', '/') + ".java"));
    }

    String markdown() throws Exception {
        StringBuilder page = new StringBuilder("""
                <!-- Written by ReferenceTest. Edit the Javadoc of %s, or the examples in %s.java. -->

                # %s

                Methods of `%1$s`. See %s for the ideas, and [how to read an entry](index.md#how-to-read-an-entry).
                """.formatted(
                family.subject().getSimpleName(), family.examples().getSimpleName(), family.title(), family.guide()));
        for (MethodTree example : examples.methods()) {
            page.append(entry(example.getName().toString(), examples.body(example)));
        }
        return page.toString();
    }

    private String entry(String name, String code) throws Exception {
        Method example = family.examples().getDeclaredMethod(name);
        Entry entry = example.getAnnotation(Entry.class);
        String overloads = library.publicMethods(name).stream()
                .map(method -> "**`" + signature(method) + "`**\n\n" + description(method, name))
                .collect(Collectors.joining("\n\n"));
        return """

                ## %s

                %s

                - **Forks:** %s.
                - **Reads ahead:** %s.

                ```java
                %s
                ```

                ```%s
                %s
                ```
                """.formatted(
                        name,
                        overloads,
                        entry.forks(),
                        entry.readsAhead(),
                        code,
                        code.contains("draw(") ? "marbles" : "text",
                        outputOf(example, entry));
    }

    private static String outputOf(Method example, Entry entry) throws Exception {
        AtomicBoolean forked = new AtomicBoolean();
        try (var _ = StreamContext.carry(() -> fork -> {
            forked.set(true);
            fork.run();
        })) {
            String output = Pages.outputOf(() -> VirtualTime.run(_ -> example.invoke(null)));
            assertThat(output).as("the output of %s", example).isNotBlank();
            if (entry.verifyForks()) {
                assertThat(forked.get())
                        .as("whether %s forks", example)
                        .isEqualTo(!entry.forks().equals(Entry.NO));
            }
            return output;
        }
    }

    private static String signature(MethodTree method) {
        String parameters =
                method.getParameters().stream().map(Object::toString).collect(Collectors.joining(", "));
        String prefix = method.getModifiers().getFlags().contains(Modifier.STATIC) ? "static " : "";
        return (prefix + method.getReturnType() + " " + method.getName() + "(" + parameters + ")")
                .replaceAll("\\? (super|extends) |@Nullable(\\(\\))?\\s*", "");
    }

    private String description(MethodTree method, String name) {
        return LINK.matcher(library.javadoc(method).strip())
                .replaceAll(link -> Matcher.quoteReplacement(resolve(link, name)));
    }

    private String resolve(MatchResult link, String current) {
        if (link.group(1) == null) {
            return link.group();
        }
        String type = link.group(1).replaceFirst("^([a-z]\\w*\\.)+", "");
        String method = link.group(2);
        if (!type.isEmpty()) {
            return "`" + type + (method == null ? "" : "." + method) + "`";
        }
        if (method.equals(current)) {
            return "`" + link.group().replaceAll("[\\[#\\]]", "") + "`";
        }
        Family home = Family.ALL.stream()
                .filter(other ->
                        other.subject() == family.subject() && other.operators().contains(method))
                .findFirst()
                .orElseThrow(() -> new AssertionError(current + " links to " + method + ", which has no entry"));
        return "[`%s`](%s.md#%s)".formatted(method, home.page(), method.toLowerCase(Locale.ROOT));
    }
}
