package dev.runnel.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.runnel.tests.ConformanceRun.Chunking;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/// Runs the cases whose answers Effect computed; `conformance/README.md` in the resources gives their format.
/// `-Dconformance.cases=FILE` runs another file.
@Tag("operators")
class ConformanceTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TestFactory
    List<DynamicTest> agreesWithEffect() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String line : lines()) {
            JsonNode example = JSON.readTree(line);
            tests.add(dynamicTest(example.get("id").asText(), () -> check(example)));
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private static List<String> lines() throws IOException {
        String file = System.getProperty("conformance.cases");
        try (InputStream in = file == null
                ? ConformanceTest.class.getResourceAsStream("/conformance/cases.jsonl")
                : Files.newInputStream(Path.of(file))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
        }
    }

    private static void check(JsonNode example) throws Exception {
        for (Chunking chunking : Chunking.values()) {
            String where = chunking + " " + example;
            ConformanceRun drain = new ConformanceRun(chunking);
            List<Object> elements = new ArrayList<>();
            checkEnding(
                    example.get("drain"),
                    drain,
                    where,
                    () -> drain.stream(example.get("stream"))
                            .throwing(Boom.class)
                            .runForEach(elements::add));
            List<?> expected = JSON.convertValue(example.at("/drain/elements"), List.class);
            if (example.get("ordered").asBoolean()) {
                assertThat(elements).as(where).isEqualTo(expected);
            } else {
                assertThat(elements).as(where).containsExactlyInAnyOrderElementsOf(expected);
            }

            ConformanceRun run = new ConformanceRun(chunking);
            checkEnding(example.get("run"), run, where, () -> {
                Object result =
                        run.stream(example.get("stream")).throwing(Boom.class).run(run.sink(example.get("sink")));
                assertThat(result)
                        .as(where)
                        .isEqualTo(JSON.convertValue(example.get("run").get("result"), Object.class));
            });
        }
    }

    private interface Attempt {
        void run() throws Boom;
    }

    private static void checkEnding(JsonNode expected, ConformanceRun run, String where, Attempt attempt) {
        String outcome = "done";
        try {
            attempt.run();
        } catch (Boom failure) {
            outcome = failure.getMessage();
        }
        assertThat(outcome).as(where).isEqualTo(expected.get("outcome").asText());
        assertThat(run.open).as(where).hasValue(0);
        if (expected.has("events")) {
            assertThat(run.events).as(where).isEqualTo(JSON.convertValue(expected.get("events"), List.class));
        }
    }
}
