package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Output;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Body;
import dev.runnel.runtime.internal.executor.Iterables;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Source;
import dev.runnel.runtime.internal.executor.Template;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.Interrupts;
import dev.runnel.runtime.internal.fiber.Signal;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/// Streams that make their own elements.
public final class Sources {
    private static final Template ITERATE = new Template(MethodHandles.lookup(), Iterate.class);
    private static final Template UNFOLD = new Template(MethodHandles.lookup(), Unfold.class);
    private static final Template REPEAT = new Template(MethodHandles.lookup(), Repeat.class);

    private Sources() {}

    public static Node<Integer> range(int from, int until) {
        return (long) until - from <= Chunk.DEFAULT_SIZE
                ? Nodes.chunk(Chunk.range(from, until))
                : Nodes.source(() -> new Range(from, until));
    }

    public static <A> Node<A> iterate(A seed, ThrowingFunction<? super A, ? extends A> function) {
        return ITERATE.source(function, seed, function);
    }

    public static <S, A> Node<A> unfold(S seed, ThrowingFunction<? super S, Optional<Pair<A, S>>> function) {
        return UNFOLD.source(function, seed, function);
    }

    public static <C, A> Node<A> paginate(C cursor, ThrowingFunction<? super C, Page<A, C>> fetch) {
        return waiting(() -> {
            Page<A, C> page = Check.produced(fetch.apply(cursor), "paginate");
            Node<A> items = Iterables.of(page.items(), "paginate");
            return page.next().map(next -> items.concat(paginate(next, fetch))).orElse(items);
        });
    }

    public static <A> Node<A> repeatValue(A value) {
        return REPEAT.source(null, (Callable<A>) () -> value, null);
    }

    public static <A> Node<A> repeatCallable(Callable<? extends A> callable) {
        return REPEAT.source(callable, callable, "repeatCallable");
    }

    public static <A> Node<A> repeatUntilNull(Callable<? extends @Nullable A> callable) {
        return REPEAT.source(callable, callable, null);
    }

    public static <A> Node<A> fromIterator(Callable<? extends Iterator<? extends A>> open) {
        return Nodes.suspend(() -> Iterables.once(Check.produced(open.call(), "fromIterator"), "fromIterator"));
    }

    /// A JDK stream's iterator buffers each inner stream of a `flatMap` whole, so it is used only when it must be.
    public static <A> Node<A> fromJavaStream(Callable<? extends java.util.stream.Stream<? extends A>> open) {
        return Resources.using(open, "fromJavaStream", elements -> {
            Body<Object, A> pushed = Body.writing(
                    open,
                    out -> elements.sequential()
                            .forEachOrdered(element -> out.write(Check.produced(element, "fromJavaStream"))));
            return pushed.orIfPulled(Nodes.suspend(() -> Iterables.once(elements.iterator(), "fromJavaStream")));
        });
    }

    public static <A> Node<A> fromFuture(Future<? extends A> future) {
        return waiting(() -> {
            try {
                return Nodes.single(Check.produced(await(future), "fromFuture"));
            } catch (ExecutionException e) {
                // Unwrapped, another thread's interrupt would be taken for ours by the first step that passes it on.
                return Nodes.fail(e.getCause() == null || Interrupts.caused(e.getCause()) ? e : e.getCause());
            }
        });
    }

    private static <A> A await(Future<A> future) throws InterruptedException, ExecutionException {
        if (future instanceof CompletableFuture<A> completable && !future.isDone()) {
            Signal<Boolean> done = new Signal<>(Fiber.current(), false);
            // A listener cannot be taken off a future, but an anyOf leaves both its inputs when either completes.
            CompletableFuture<Boolean> left = new CompletableFuture<>();
            var _ = CompletableFuture.anyOf(completable, left).whenComplete((_, _) -> done.fire(true));
            try {
                done.await();
            } finally {
                left.complete(true);
            }
        }
        return future.get();
    }

    public static <A> Node<A> generate(ThrowingConsumer<? super Output<A>> body) {
        return Body.<A>writing(body, body);
    }

    public static <A> Node<A> never() {
        return Nodes.within((run, next) -> waiting(() -> {
            run.fiber().await(next.stopSignal());
            return Nodes.empty();
        }));
    }

    /// As `suspend`, for a call that is expected to wait.
    public static <A> Node<A> waiting(Callable<Node<A>> call) {
        return Nodes.<A>idle().concat(Nodes.suspend(call));
    }

    private static final class Range extends Source<Integer> {
        private final int until;
        private int from;

        Range(int from, int until) {
            this.from = from;
            this.until = until;
        }

        @Override
        protected void produce() {
            while (from < until && !run.halted()) {
                int start = from;
                from = (int) Math.min((long) start + Chunk.DEFAULT_SIZE, until);
                if (!next.acceptAll(Chunk.range(start, from), 0)) {
                    pause();
                    return;
                }
            }
        }
    }

    static final class Iterate<A> extends Source<A> {
        private final ThrowingFunction<A, A> function;
        private A last;
        private boolean started;

        Iterate(A seed, ThrowingFunction<A, A> function) {
            this.last = seed;
            this.function = function;
        }

        @Override
        protected void produce() throws Exception {
            A element = last;
            boolean wanted = started || (!run.halted() && next.accept(element));
            started = true;
            while (wanted && !run.halted()) {
                element = Check.produced(function.apply(element), "iterate");
                wanted = next.accept(element);
            }
            last = element;
            pause();
        }
    }

    static final class Unfold<S, A> extends Source<A> {
        private final ThrowingFunction<S, Optional<Pair<A, S>>> function;
        private S state;

        Unfold(S seed, ThrowingFunction<S, Optional<Pair<A, S>>> function) {
            this.state = seed;
            this.function = function;
        }

        @Override
        protected void produce() throws Exception {
            for (S current = state; !run.halted(); ) {
                Optional<Pair<A, S>> step = Check.produced(function.apply(current), "unfold");
                if (step.isEmpty()) {
                    return;
                }
                current = step.get().second();
                if (!next.accept(Check.produced(step.get().first(), "unfold"))) {
                    state = current;
                    pause();
                    return;
                }
            }
        }
    }

    static final class Repeat<A> extends Source<A> {
        private final Callable<@Nullable A> callable;

        /// The operator to blame for a null, which otherwise is the end.
        private final @Nullable String endless;

        Repeat(Callable<@Nullable A> callable, @Nullable String endless) {
            this.callable = callable;
            this.endless = endless;
        }

        @Override
        protected void produce() throws Exception {
            while (!run.halted()) {
                A element = callable.call();
                if (element == null) {
                    if (endless != null) {
                        Check.produced(null, endless);
                    }
                    return;
                }
                if (!next.accept(element)) {
                    pause();
                    return;
                }
            }
        }
    }
}
