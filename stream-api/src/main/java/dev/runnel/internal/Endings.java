package dev.runnel.internal;

import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Failures;
import dev.runnel.runtime.internal.executor.LooseEnds;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.PassingStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import dev.runnel.runtime.internal.watch.Tally;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// What happens when a stream starts, ends or fails: actions, recovery and repetition.
public final class Endings {
    private Endings() {}

    public static <A> Node<A> after(ThrowingRunnable action, Node<A> node) {
        return Nodes.suspend(() -> {
            action.run();
            return node;
        });
    }

    public static <A> Node<A> onLooseEnd(Node<A> node, ThrowingConsumer<? super LooseEnd> listener) {
        return node.via(Stage.<A, A>of(() -> new LooseEnds<>(listener)));
    }

    public static <A, X extends Exception> Node<A> catchSome(
            Node<A> node, Class<X> type, ThrowingFunction<X, Node<A>> handler) {
        return node.recover(
                failure -> type.isInstance(failure) ? handler.apply(type.cast(failure)) : Nodes.fail(failure));
    }

    public static <A> Node<A> tapError(Node<A> node, ThrowingConsumer<? super Exception> action) {
        return node.recover(failure -> {
            try {
                action.accept(failure);
            } catch (Exception later) {
                Fiber.current().notice(later);
                Failures.combine(failure, later);
            }
            return Nodes.fail(failure);
        });
    }

    public static <A> Node<A> orElseIfEmpty(Node<A> node, Node<A> fallback) {
        return node.via(Stage.<A, A>of(() -> new IfEmpty<>(fallback)));
    }

    public static <A> Node<A> forever(Node<A> node) {
        return repeat(node, Schedule.spaced(Duration.ZERO));
    }

    public static <A> Node<A> retry(Node<A> node, Schedule<? super Exception> schedule) {
        Node<A> attempt = Nodes.scoped(_ -> node); // waits for releases that are left to another thread
        return Nodes.suspend(() -> retry(attempt, schedule.start()));
    }

    private static <A> Node<A> retry(Node<A> node, Schedule.Driver<? super Exception> driver) {
        return node.recover(failure -> driver.next(failure)
                .map(delay -> {
                    Tally.current().retried(failure, delay);
                    return delayed(delay, null, retry(node, driver));
                })
                .orElseGet(() -> Nodes.fail(failure)));
    }

    /// The cursor moves downstream of the retry, so it is that of the last element that was passed on.
    public static <C, A> Node<A> resumable(
            C start,
            ThrowingFunction<C, Node<A>> open,
            ThrowingFunction<? super A, ? extends C> cursorAfter,
            Schedule<? super Exception> schedule) {
        return Nodes.suspend(() -> {
            AtomicReference<C> cursor = new AtomicReference<>(start);
            return retry(Nodes.suspend(() -> open.apply(Objects.requireNonNull(cursor.getPlain()))), schedule)
                    .via(Mapping.<A>tap(
                            element -> cursor.setPlain(Check.produced(cursorAfter.apply(element), "resumable"))));
        });
    }

    /// A graceful stop ends open-ended sources, so a loop that started them again would spin.
    public static <A> Node<A> repeat(Node<A> node, Schedule<? super Long> schedule) {
        return Nodes.within((_, next) -> repeat(node, schedule.start(), next.stopSignal(), 1));
    }

    private static <A> Node<A> repeat(
            Node<A> node, Schedule.Driver<? super Long> driver, @Nullable StopSignal stop, long round) {
        return node.andThen(_ -> driver.next(round)
                .map(delay -> delayed(delay, stop, repeat(node, driver, stop, round + 1)))
                .orElseGet(Nodes::empty));
    }

    /// `node`, `delay` after this call; or nothing, if `stop` fires first. What downstream does meanwhile, on
    /// hearing that upstream is idle, is part of the delay.
    public static <A> Node<A> delayed(Duration delay, @Nullable StopSignal stop, Node<A> node) {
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

    public static <A> Node<Take<A>> materialize(Node<A> node) {
        return node.via(Chunking.<A>chunks())
                .via(Mapping.<Chunk<A>, Take<A>>map(Take.Elements::new, "materialize"))
                .concat(Nodes.single(new Take.End<>()))
                .recover(failure -> Nodes.single(new Take.Failure<>(failure)));
    }

    public static <A> Node<A> flattenTake(Node<Take<A>> takes) {
        return takes.via(Slicing.<Take<A>>takeWhile(take -> !(take instanceof Take.End)))
                .<Node<A>, A>flatMap(Endings::replay, inner -> inner, "flattenTake");
    }

    private static <A> Node<A> replay(Take<A> take) {
        return switch (take) {
            case Take.Elements<A>(var chunk) -> Nodes.chunk(chunk);
            case Take.Failure<A>(var cause) -> Nodes.fail(cause);
            case Take.End<A> _ -> Nodes.empty();
        };
    }

    private static final class IfEmpty<A> extends PassingStep<A> {
        private final Node<A> fallback;
        private boolean empty = true;

        IfEmpty(Node<A> fallback) {
            this.fallback = fallback;
        }

        @Override
        public boolean accept(A element) {
            empty = false;
            return super.accept(element);
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            empty = false;
            return super.acceptAll(chunk, from);
        }

        @Override
        protected void end(@Nullable Object done) {
            if (empty) {
                thenWrite(fallback);
            }
        }
    }
}
