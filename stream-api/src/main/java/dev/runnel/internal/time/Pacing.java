package dev.runnel.internal.time;

import dev.runnel.internal.Sources;
import dev.runnel.internal.concurrent.Buffering;
import dev.runnel.option.Schedule;
import dev.runnel.option.Throttle;
import dev.runnel.option.TokenBucket;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.function.ThrowingToLongFunction;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.executor.Template;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// Sources and operators that wait on their own thread.
public final class Pacing {
    private static final Template THROTTLE = new Template(MethodHandles.lookup(), Throttling.class);

    private Pacing() {}

    public static Node<Long> tick(Duration period) {
        Schedule<Object> fixed = Schedule.fixed(period);
        return Nodes.within((_, next) -> {
            Schedule.Driver<Object> later = fixed.start();
            return counting(next.stopSignal(), count -> count == 0 ? Optional.of(Duration.ZERO) : later.next(count), 0);
        });
    }

    public static Node<Long> fromSchedule(Schedule<? super Long> schedule) {
        return Nodes.within((_, next) -> counting(next.stopSignal(), schedule.start()::next, 0));
    }

    private static Node<Long> counting(@Nullable StopSignal stop, Schedule.Driver<Long> driver, long count) {
        return Nodes.suspend(() -> driver.next(count)
                .map(delay -> delayed(delay, stop, Nodes.single(count).concat(counting(stop, driver, count + 1))))
                .orElseGet(Nodes::empty));
    }

    public static <A> Stage<A, A> schedule(Schedule<? super A> schedule) {
        return Stage.of(() -> new Waiting<>() {
            private final Schedule.Driver<? super A> driver = schedule.start();

            @Override
            public boolean accept(A element) {
                try {
                    Optional<Duration> delay = driver.next(element);
                    return delay.isEmpty() ? stop(null) : passAfter(delay.get().toNanos(), element);
                } catch (Exception e) {
                    return fail(e);
                }
            }
        });
    }

    public static <A> Node<A> delay(Node<A> upstream, long nanos, int capacity) {
        Node<Stamped<A>> stamped = upstream.via(Stage.<A, Stamped<A>>of(() -> new Step<>() {
            @Override
            public boolean accept(A element) {
                return next.accept(new Stamped<>(element, run.fiber().nanoTime()));
            }
        }));
        return Buffering.buffer(stamped, BufferStrategy.suspend(capacity), "delay")
                .via(Stage.<Stamped<A>, A>of(() -> new Waiting<>() {
                    @Override
                    public boolean accept(Stamped<A> arrival) {
                        return passAfter(nanos - (run.fiber().nanoTime() - arrival.time), arrival.element);
                    }
                }));
    }

    public static <A> Stage<A, A> throttle(Throttle<? super A> throttle) {
        return THROTTLE.plainStage(throttle);
    }

    /// `node`, `delay` after this call; or nothing, if `stop` fires first. What downstream does meanwhile, on
    /// hearing that upstream is idle, is part of the delay.
    static <A> Node<A> delayed(Duration delay, @Nullable StopSignal stop, Node<A> node) {
        if (!delay.isPositive()) {
            return stop != null && stop.isFired() ? Nodes.empty() : node;
        }
        long start = Clock.nanoTime();
        return Sources.waiting(() -> {
            Fiber fiber = Fiber.current();
            boolean due = fiber.until(stop, () -> fiber.pause(delay.toNanos() - (fiber.nanoTime() - start)));
            return due ? node : Nodes.empty();
        });
    }

    static <A> Node<A> whenPaid(TokenBucket bucket, long tokens, A element) {
        return Sources.waiting(() -> {
            bucket.acquire(tokens);
            return Nodes.single(element);
        });
    }

    private record Stamped<A>(A element, long time) {}

    abstract static class Waiting<A, B> extends Step<A, B> {
        final boolean passAfter(long nanos, B element) {
            return nanos <= 0
                    ? next.accept(element)
                    : thenWrite(delayed(Duration.ofNanos(nanos), null, Nodes.single(element)));
        }
    }

    static final class Throttling<A> extends Step<A, A> {
        private final TokenBucket bucket;
        private final ThrowingToLongFunction<? super A> cost;
        private final boolean dropping;
        private final @Nullable LongAdder drops;

        Throttling(Throttle<A> throttle) {
            this.bucket = throttle.bucket();
            this.cost = throttle.cost();
            this.dropping = throttle.isDropping();
            this.drops = throttle.dropCounter().orElse(null);
        }

        @Override
        public boolean accept(A element) {
            try {
                long tokens = cost.applyAsLong(element);
                if (!dropping) {
                    return bucket.tryAcquire(tokens)
                            ? next.accept(element)
                            : thenWrite(whenPaid(bucket, tokens, element));
                }
                if (bucket.tryBorrow(tokens)) {
                    return next.accept(element);
                }
                if (drops != null) {
                    drops.increment();
                }
                tally().dropped();
                return true;
            } catch (Exception e) {
                return fail(e);
            }
        }
    }
}
