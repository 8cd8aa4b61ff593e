package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.micrometer.StreamMetrics;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamContext;
import dev.runnel.testkit.VirtualTime;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;

class Diagnosis {
    private static final ScopedValue<String> USER = ScopedValue.newInstance();

    private static int lookUp(int id) throws InterruptedException {
        Clock.sleep(Duration.ofHours(1));
        return id;
    }

    private static int parse(String text) {
        throw new IllegalArgumentException("not a number: " + text);
    }

    private static String withoutLines(Object text) {
        return text.toString().replaceAll(":\\d+\\)", ")");
    }

    private static void print(Object text) {
        IO.println(withoutLines(text));
    }

    static void snapshot() throws Exception {
        VirtualTime.run(time -> {
            // #region snapshot
            Stream<Integer> job = Stream.iterate(0, id -> id + 1)
                    .named("ids")
                    .mapPar(4, Diagnosis::lookUp)
                    .named("enrich");

            try (Running<Long> running = job.fork(Sink.count())) {
                time.advance(Duration.ofSeconds(1));
                print(running.snapshot());
            }
            // #endregion
        });
    }

    static void failure() {
        try {
            // #region failure
            Stream.of("x").mapPar(4, Diagnosis::parse).named("parse").runDrain();
            // #endregion
        } catch (IllegalArgumentException e) {
            IO.println(e);
            Stream.of(e.getStackTrace()).take(4).runForEach(frame -> print("    at " + frame));
        }
    }

    static void metrics() {
        // #region metrics
        MeterRegistry registry = new SimpleMeterRegistry();

        try (StreamMetrics metrics = new StreamMetrics()) {
            metrics.bindTo(registry);
            Stream.range(0, 1000).named("orders").runDrain();

            IO.println(registry.get("runnel.elements")
                    .tag("name", "orders")
                    .functionCounter()
                    .count());
        }
        // #endregion
    }

    static void context() {
        // #region context
        try (var _ = StreamContext.carry(USER)) {
            Stream<String> greetings = Stream.of("hello").mapPar(4, word -> word + " " + USER.get());

            ScopedValue.where(USER, "Ada").run(() -> greetings.runForEach(IO::println));
        }
        // #endregion
    }
}
