package dev.runnel.internal.time;

import dev.runnel.internal.Mapping;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.fiber.StopSignal;
import dev.runnel.runtime.internal.watch.Tally;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// Streams that start again, after their end or their failure.
public final class Repeating {
    private Repeating() {}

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
                    return Pacing.delayed(delay, null, retry(node, driver));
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
                .map(delay -> Pacing.delayed(delay, stop, repeat(node, driver, stop, round + 1)))
                .orElseGet(Nodes::empty));
    }
}
