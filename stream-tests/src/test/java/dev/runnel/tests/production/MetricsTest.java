package dev.runnel.tests.production;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.micrometer.StreamMetrics;
import dev.runnel.option.Schedule;
import dev.runnel.option.Throttle;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.testkit.StreamTestExtension;
import dev.runnel.testkit.VirtualTime;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StreamTestExtension.class)
class MetricsTest {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final StreamMetrics metrics = new StreamMetrics(3);

    @BeforeEach
    void bind() {
        metrics.bindTo(registry);
        new StreamMetrics().bindTo(registry); // counts nothing twice
    }

    @AfterEach
    void closingRemovesEveryMeter() {
        metrics.close();
        Stream.of(1).named("late").runDrain();
        assertThat(registry.getMeters()).isEmpty();
    }

    private void assertScraped(String... lines) {
        System.gc(); // a registry holds what it measures weakly
        assertThat(registry.scrape().lines()).contains(lines);
    }

    @Test
    void countsElementsAndRunsByOutcome() {
        Stream<Integer> numbers = Stream.range(0, 10).named("numbers");
        numbers.runCollect();
        assertThatThrownBy(
                        Stream.range(0, 10).named("input").map(n -> 1 / (2 - n)).named("numbers")::runDrain)
                .isInstanceOf(ArithmeticException.class);
        Stream.never().named("numbers").interruptAfter(ofSeconds(1)).runDrain();

        assertScraped(
                "runnel_elements_total{name=\"numbers\"} 12.0",
                "runnel_runs_seconds_count{name=\"input\",outcome=\"failure\"} 0",
                "runnel_active{name=\"numbers\"} 0.0",
                "runnel_runs_seconds_count{name=\"numbers\",outcome=\"success\"} 1",
                "runnel_runs_seconds_count{name=\"numbers\",outcome=\"failure\"} 1",
                "runnel_runs_seconds_count{name=\"numbers\",outcome=\"cancelled\"} 1");
    }

    @Test
    void concurrentRunsAddUpAndLeaveNothingInTheGauges(VirtualTime time) {
        Stream<Integer> stuck = Stream.repeatValue(1)
                .buffer(8)
                .named("read")
                .mapPar(3, _ -> Stream.<Integer>never().runHead().orElseThrow())
                .named("call");

        try (var _ = stuck.fork(Sink.drain());
                var _ = stuck.fork(Sink.drain())) {
            time.advance(ofSeconds(5));
            assertScraped(
                    "runnel_active{name=\"call\"} 2.0",
                    "runnel_calls{name=\"call\"} 6.0",
                    "runnel_calls{name=\"read\"} 0.0",
                    "runnel_buffered{name=\"read\"} 16.0");
        }

        assertScraped(
                "runnel_calls{name=\"call\"} 0.0",
                "runnel_buffered{name=\"read\"} 0.0",
                "runnel_backpressure_seconds_total{name=\"read\"} 10.0",
                "runnel_backpressure_seconds_total{name=\"call\"} 10.0");
    }

    @Test
    void dropsAndRetriesCountForTheStageThatHadThem() {
        Callable<Integer> failing = () -> {
            throw new IOException();
        };

        Stream.range(0, 10)
                .throttle(Throttle.of(4, ofSeconds(1)).dropping())
                .concat(Stream.fromCallable(failing).retry(Schedule.recurs(5)).catchAll(_ -> Stream.empty()))
                .named("source")
                .tap(_ -> assertThatThrownBy(() -> Schedule.retry(Schedule.recurs(1), failing))
                        .isNotNull())
                .named("sequential")
                .mapPar(2, _ -> catchThrowable(() -> Schedule.retry(Schedule.recurs(2), failing)))
                .named("parallel")
                .runDrain();

        assertScraped(
                "runnel_drops_total{name=\"source\"} 6.0",
                "runnel_retries_total{name=\"source\"} 5.0",
                "runnel_retries_total{name=\"sequential\"} 4.0",
                "runnel_retries_total{name=\"parallel\"} 8.0");
    }

    @Test
    void aBuffersDropsAreCounted() {
        long delivered = Stream.range(0, 100)
                .buffer(BufferStrategy.sliding(2))
                .named("latest")
                .tap(_ -> Clock.sleep(ofSeconds(1)))
                .runCount();

        assertScraped("runnel_drops_total{name=\"latest\"} " + (100.0 - delivered));
    }

    @Test
    void namesMadeFromDataAreBounded() {
        Stream.range(0, 50)
                .flatMap(user -> Stream.of(user).named("user-" + user))
                .runDrain();

        assertThat(registry.get("runnel.elements").meters()).hasSize(4);
        assertScraped("runnel_elements_total{name=\"other\"} 47.0");
    }

    @Test
    void anApplicationWithoutMicrometerNeverNeedsIt() throws Exception {
        URL[] library = Stream.of(Stream.class, Chunk.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .runCollect()
                .toArray(URL[]::new);

        try (var loader = new URLClassLoader(library, ClassLoader.getPlatformClassLoader())) {
            Class<?> stream = loader.loadClass(Stream.class.getName());
            Object one = stream.getMethod("of", Object.class).invoke(null, 1);
            Object named = stream.getMethod("named", String.class).invoke(one, "name");

            assertThat(stream.getDeclaredMethods())
                    .allSatisfy(method -> assertThat(method.toGenericString()).doesNotContain("micrometer"));
            assertThat(stream.getMethod("runCount").invoke(named)).isEqualTo(1L);
        }
    }
}
