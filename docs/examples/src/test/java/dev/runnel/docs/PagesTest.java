package dev.runnel.docs;

import static dev.runnel.docs.Pages.EXAMPLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.TestAbortedException;

/// Keeps the examples on the pages equal to the code in this package and to what it prints. The README of this module
/// says how to add one.
@Timeout(60)
class PagesTest {
    private static final Path SOURCES = Path.of("src/test/java/dev/runnel/docs");

    private static final Pattern JAVA_BLOCK = Pattern.compile("(?i)(```|~~~) *java\\b");
    private static final Pattern REGION = Pattern.compile("(?ms)^ *// #region (\\w+)\n(.*?)^ *// #endregion$");

    @ParameterizedTest
    @MethodSource("dev.runnel.docs.Pages#written")
    void showsItsExamplesAsTheyAreAndWhatTheyPrint(Path page) throws Exception {
        Pages.check(page, withCurrentExamples(Files.readString(page)));
    }

    @Test
    void everyRegionIsOnAPage() throws IOException {
        List<String> shown = new ArrayList<>();
        for (Path page : Pages.written()) {
            EXAMPLE.matcher(Files.readString(page)).results().forEach(it -> shown.add(it.group(1) + "." + it.group(2)));
        }
        try (Stream<Path> sources = Files.list(SOURCES)) {
            for (Path source : sources.toList()) {
                String prefix = source.getFileName().toString().replaceFirst("java$", "");
                assertThat(REGION.matcher(Files.readString(source)).results().map(it -> prefix + it.group(1)))
                        .isSubsetOf(shown);
            }
        }
    }

    @Test
    void refusesABlockWithoutARegion() {
        assertThatThrownBy(() -> withCurrentExamples("```java\nint x;\n```\n")).hasMessageContaining("needs a marker");
        assertThatThrownBy(() -> withCurrentExamples("<!-- example: FirstStream.absent -->\n"))
                .hasMessageContaining("FirstStream has no region absent");
    }

    @Test
    void noticesChangedCodeAndChangedOutput() throws Exception {
        String page = withCurrentExamples("<!-- example: FirstStream.main -->\n");
        for (String block : List.of("```java\n", "```text\n")) {
            String stale = page.replace(block, block + "stale\n");
            assertThat(withCurrentExamples(stale)).isNotEqualTo(stale).isEqualTo(page);
        }
    }

    private static String withCurrentExamples(String page) throws Exception {
        assertThat(EXAMPLE.matcher(page).replaceAll(""))
                .withFailMessage("each Java block needs a marker on the line above it: <!-- example: Class.region -->")
                .doesNotContainPattern(JAVA_BLOCK);
        StringBuilder current = new StringBuilder();
        Matcher example = EXAMPLE.matcher(page);
        while (example.find()) {
            example.appendReplacement(current, Matcher.quoteReplacement(render(example.group(1), example.group(2))));
        }
        return example.appendTail(current).toString();
    }

    private static String render(String className, String name) throws Exception {
        String code = REGION.matcher(Files.readString(SOURCES.resolve(className + ".java")))
                .results()
                .filter(region -> region.group(1).equals(name))
                .map(region -> region.group(2).stripTrailing().stripIndent())
                .findFirst()
                .orElseThrow(() -> new AssertionError(className + " has no region " + name));
        String output = Pages.outputOf(() -> run(className, name));
        String kind = code.contains("lane(") ? "marbles" : "text";
        return "<!-- example: %s.%s -->\n```java\n%s\n```\n".formatted(className, name, code)
                + (output.isEmpty() ? "" : "\n```" + kind + "\n" + output + "\n```\n");
    }

    private static void run(String className, String method) throws ReflectiveOperationException {
        try {
            Class.forName("dev.runnel.docs." + className)
                    .getDeclaredMethod(method)
                    .invoke(null);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof TestAbortedException serverMissing) {
                throw serverMissing;
            }
            throw e;
        }
    }
}
