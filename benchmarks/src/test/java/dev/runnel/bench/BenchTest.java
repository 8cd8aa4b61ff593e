package dev.runnel.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.workload.ConcurrentMapPar;
import dev.runnel.bench.workload.Jvm;
import dev.runnel.bench.workload.Numbers;
import dev.runnel.bench.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchTest {
    private final Table table = new Table(EnumSet.of(Library.RUNNEL, Library.REACTOR, Library.JDK));

    @Test
    void theRatioIsToTheFastestPeerAndTheTargetDependsOnTheJvm() {
        var nanos = Map.of(Library.RUNNEL, 4.0, Library.REACTOR, 1500.0, Library.JDK, 11.99);
        assertThat(table.row(new Numbers.Three(), Jvm.BUSY, nanos))
                .isEqualToIgnoringWhitespace("| Numbers.Three | busy | 4.0 | 1,500 | 12.0 | 2.99× | 3.0× | missed |");
        assertThat(table.row(new Numbers.Three(), Jvm.CLEAN, nanos))
                .isEqualToIgnoringWhitespace("| Numbers.Three | clean | 4.0 | 1,500 | 12.0 | 2.99× | 1.0× | met |");
    }

    @Test
    void thereIsNoVerdictWithoutAPeer() {
        assertThat(table.row(new Numbers.Ten(), Jvm.BUSY, Map.of(Library.RUNNEL, 4.0)))
                .isEqualToIgnoringWhitespace("| Numbers.Ten | busy | 4.0 | | | | 3.0× | |");
    }

    @Test
    void theIdealTimeHasAVerdictOfItsOwn() {
        var sleep = new ConcurrentMapPar.Sleep();
        sleep.size = 10_000;
        assertThat(table.row(sleep, Jvm.BUSY, Map.of(Library.RUNNEL, 2001.0, Library.JDK, 4002.0)))
                .endsWith("| met; 2.01× the ideal time: missed |");
    }

    @Test
    void optionsChooseWhatRuns() {
        var options = Options.parse("numbers --libraries jdk,runnel --jvm both --size 7 -- -prof gc".split(" "));
        assertThat(options.workloads()).map(Workload::name).containsExactly("Numbers.Three", "Numbers.Ten");
        assertThat(options.libraries()).containsExactly(Library.RUNNEL, Library.JDK);
        assertThat(options.jvms()).containsExactly(Jvm.BUSY, Jvm.CLEAN);
        assertThat(options.size()).isEqualTo(7);
        assertThat(options.jmh()).containsExactly("-prof", "gc");
    }

    @Test
    void theProgramEndsAfterAWorkloadThatStartsTimers() throws Exception {
        var command = new ArrayList<>(List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                "-Djmh.ignoreLock=true",
                Bench.class.getName()));
        command.addAll(List.of(
                "GroupedWithin.Chunked --libraries runnel --jvm clean --size 10 -- -f 0 -wi 0 -i 1 -r 1ms".split(" ")));
        var bench = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            assertThat(bench.waitFor(Duration.ofMinutes(1))).as("ended").isTrue();
            assertThat(bench.inputReader().readAllAsString()).contains("| TimeGroupedWithin.Chunked");
            assertThat(bench.exitValue()).isZero();
        } finally {
            bench.destroyForcibly();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "nothing, no workload matches nothing",
        "--size 0, --size must be",
        "--size, --size needs a value",
        "--jvm warm, unknown value for --jvm: warm",
        "zip scan, unexpected argument: scan",
        "-prof, unexpected argument: -prof"
    })
    void aBadArgumentIsNamed(String line, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Options.parse(line.split(" ")))
                .withMessageStartingWith(message);
    }
}
