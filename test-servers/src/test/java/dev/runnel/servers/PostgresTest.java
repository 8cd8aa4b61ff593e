package dev.runnel.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/// What a test that needs PostgreSQL meets on a machine without it.
class PostgresTest {
    private static final String ADVICE = "apt install postgresql";

    @TempDir
    private Path empty;

    @Test
    void itIsSkippedWithALineThatSaysHowToInstallIt() throws Exception {
        assertThat(outputWith(Map.of()))
                .contains("Skipped: PostgreSQL is not installed")
                .contains(ADVICE, TestAbortedException.class.getName());
    }

    @Test
    void itFailsWhereTheServerIsRequired() throws Exception {
        assertThat(outputWith(Map.of("RUNNEL_REQUIRE_POSTGRES", "1")))
                .contains(ADVICE, IllegalStateException.class.getName())
                .doesNotContain("Skipped");
    }

    private String outputWith(Map<String, String> variables) throws Exception {
        ProcessBuilder command = Host.java(NeedsPostgres.class, List.of()).redirectErrorStream(true);
        command.environment().remove("RUNNEL_REQUIRE_POSTGRES");
        command.environment().put("RUNNEL_POSTGRES_BIN", empty.toString());
        command.environment().putAll(variables);
        Process child = command.start();
        String output = child.inputReader().readAllAsString();
        assertThat(child.waitFor()).isNotZero();
        return output;
    }

    static final class NeedsPostgres {
        static void main() throws IOException {
            IO.println(Postgres.url());
        }
    }
}
