package dev.runnel.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class JobsTest {
    @Test
    void everyKindOfJobIsAccountedFor(@TempDir Path folder) throws IOException {
        try (Jobs jobs = new Jobs(folder)) {
            Stream.range(0, 24).runForEachPar(4, jobs::play);

            assertThat(jobs.toString()).contains("NONE", "FAILURE", "CANCELLATION", "LOST_CLIENT");
        }
        assertThat(folder).isEmptyDirectory();
    }
}
