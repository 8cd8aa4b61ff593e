package dev.runnel.tests.production;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.micrometer.MicrometerContext;
import dev.runnel.option.Concurrency;
import dev.runnel.runtime.StreamContext;
import dev.runnel.runtime.function.ThrowingRunnable;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

class ContextTest {
    private static final ScopedValue<String> USER = ScopedValue.newInstance();
    private static final Duration LONG = ofMinutes(1);

    /// Runs `action` ten times, on every kind of fork.
    private static void onEveryKindOfFork(ThrowingRunnable action) {
        Stream<Integer> one = Stream.of(1).tap(_ -> action.run());
        Stream.mergeAll(List.of(
                        one.buffer(1),
                        one.timeout(LONG),
                        one.aggregate(Sink.count()),
                        Stream.of(1, 2, 3).mapPar(3, _ -> one.runCount()),
                        Stream.of(1).flatMap(_ -> one, Concurrency.unbounded()),
                        Stream.of(1).zip(Stream.generate(_ -> action.run())),
                        Stream.fromCallable(() -> one.fork(Sink.count()).join()),
                        Stream.fromPublisher(one.toPublisher())))
                .runDrain();
    }

    @Test
    void twoConcurrentRunsLogWithTheirOwnContext() {
        ContextRegistry.getInstance().registerThreadLocalAccessor(new Slf4jThreadLocalAccessor());
        Logger logger = (Logger) LoggerFactory.getLogger(ContextTest.class);
        List<String> lines = new CopyOnWriteArrayList<>();
        var appender = new AppenderBase<ILoggingEvent>() {
            @Override
            protected void append(ILoggingEvent event) {
                lines.add(event.getMDCPropertyMap().get("trace") + " " + event.getFormattedMessage());
            }
        };
        appender.start();
        logger.addAppender(appender);
        logger.setAdditive(false);
        CyclicBarrier together = new CyclicBarrier(2);

        try (var _ = StreamContext.carry(MicrometerContext.threadLocals());
                var _ = StreamContext.carry(USER)) {
            Stream.of("ada", "bo").runForEachPar(2, user -> {
                MDC.put("trace", "trace-of-" + user);
                together.await();
                ScopedValue.where(USER, user).run(() -> onEveryKindOfFork(() -> logger.info(USER.get())));
            });
        }

        assertThat(lines).hasSize(20).containsOnly("trace-of-ada ada", "trace-of-bo bo");
    }

    @Test
    void contextIsTakenWhenAStreamRunsAndOnlyWhileRegistered() {
        Stream<String> user = Stream.of(1).mapPar(1, _ -> USER.orElse("nobody"));

        try (var _ = StreamContext.carry(USER)) {
            assertThat(ScopedValue.where(USER, "ada").call(user::runHead)).contains("ada");
            assertThat(user.runHead()).contains("nobody");
        }
        assertThat(ScopedValue.where(USER, "ada").call(user::runHead)).contains("nobody");
    }

    @Test
    void aCarrierThatThrowsInALaterForkLeavesNoResourceOpen() {
        RuntimeException broken = new IllegalStateException();
        AtomicInteger forks = new AtomicInteger();
        AtomicInteger open = new AtomicInteger();
        Stream<Integer> switching = Stream.acquireRelease(open::incrementAndGet, _ -> open.decrementAndGet())
                .ensuring(() -> {})
                .switchMap(Stream::of);

        try (var _ = StreamContext.carry(() -> task -> {
            if (forks.incrementAndGet() > 1) {
                throw broken;
            }
            task.run();
        })) {
            assertThatThrownBy(switching::runDrain).isSameAs(broken);
        }
        assertThat(open).hasValue(0);
    }

    @Test
    void aCarrierThatThrowsFailsTheRun() {
        RuntimeException broken = new IllegalStateException();

        try (var _ = StreamContext.carry(() -> _ -> {
            throw broken;
        })) {
            assertThatThrownBy(Stream.of(1).mapPar(2, x -> x)::runDrain).isSameAs(broken);
            assertThatThrownBy(Stream.of(1).timeout(LONG)::runDrain).isSameAs(broken);
            assertThatThrownBy(Stream.of(1).fork(Sink.drain())::join).isSameAs(broken);
        }
    }
}
