package dev.runnel.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.workload.Workload;
import dev.runnel.bench.workload.Workloads;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

class WorkloadsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 37, 5003})
    void librariesAgree(int size) throws Exception {
        for (Workload workload : Workloads.all()) {
            if (!workload.needsServer()) {
                workload.check(size);
            }
        }
    }

    @Test
    void aDisagreementIsRefused() {
        assertThatIllegalStateException()
                .isThrownBy(() -> new Disagreeing().check(1))
                .withMessageContaining("{jdk=2, runnel=1}");
    }

    @Test
    void theCatalogueListsEveryBenchmark() {
        var compiled = BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of());
        assertThat(Workloads.all().stream()
                        .flatMap(workload -> workload.methods().stream()
                                .map(method -> workload.getClass().getCanonicalName() + "." + method.getName())))
                .containsExactlyInAnyOrderElementsOf(
                        compiled.stream().map(BenchmarkListEntry::getUsername).toList());
    }

    @ParameterizedTest
    @EnumSource
    void theOtherStreamsOfABusyJvmRun(Library library) throws Exception {
        library.runOtherStreams();
    }

    public static class Disagreeing extends Workload {
        Disagreeing() {
            super(1);
        }

        @Benchmark
        public long runnel() {
            return 1;
        }

        @Benchmark
        public long jdk() {
            return 2;
        }
    }
}
