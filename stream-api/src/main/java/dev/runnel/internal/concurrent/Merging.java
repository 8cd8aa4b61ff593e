package dev.runnel.internal.concurrent;

import dev.runnel.option.Concurrency;
import dev.runnel.option.HaltStrategy;
import dev.runnel.option.MergeDecision;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.DoneValues;
import dev.runnel.runtime.internal.executor.LooseEnds;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Receiver;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A fixed set of inputs, each on a fork, and rules for what their endings mean.
public final class Merging {
    private Merging() {}

    public static <A> Node<A> mergeAll(List<Node<A>> inputs, HaltStrategy strategy) {
        return LooseEnds.announcing(LooseEnd.OVERTAKING, halting(inputs, strategy));
    }

    /// `background` must write nothing.
    public static <A> Node<A> drainFork(Node<A> main, Node<A> background) {
        return halting(List.of(main, background), HaltStrategy.LEFT);
    }

    private static <A> Node<A> halting(List<Node<A>> inputs, HaltStrategy strategy) {
        return merge(inputs, crew -> (side, exit) -> {
            crew.failIfFailed(exit);
            boolean halts = switch (strategy) {
                case LEFT -> side == 0;
                case RIGHT -> side == inputs.size() - 1;
                case EITHER -> true;
                case BOTH -> false;
            };
            if (halts) {
                crew.finish(null);
            }
        });
    }

    /// `decide` is asked about the side that ends first, 0 or 1.
    public static <A> Node<A> mergeWith(
            Node<A> left, Node<A> right, ThrowingBiFunction<Integer, Exit<?>, MergeDecision<?, ?>> decide) {
        return LooseEnds.announcing(
                LooseEnd.OVERTAKING, merge(List.of(left, right), crew -> new Deciding(crew, decide)));
    }

    private static <A> Node<A> merge(List<Node<A>> inputs, Function<Crew<A>, Referee> rules) {
        return Receiver.fromCrew("merge", defaultBuffer(), crew -> {
            Referee referee = rules.apply(crew);
            for (int i = 0; i < inputs.size(); i++) {
                int side = i;
                crew.spawn(member -> {
                    Exit<?> exit = member.run(inputs.get(side), crew.newWriter());
                    if (!(exit instanceof Exit.Cancelled)) {
                        referee.ended(side, exit);
                    }
                });
            }
        });
    }

    /// What forks write in no particular order.
    static <A> Node<A> overtaking(String operator, BufferStrategy strategy, Consumer<Crew<A>> recruit) {
        return LooseEnds.announcing(LooseEnd.OVERTAKING, Receiver.fromCrew(operator, strategy, recruit));
    }

    public static BufferStrategy defaultBuffer() {
        return BufferStrategy.suspend(Concurrency.DEFAULT_BUFFER_SIZE);
    }

    /// Hears of each side's ending, on that side's thread.
    @FunctionalInterface
    private interface Referee {
        void ended(int side, Exit<?> exit) throws Exception;
    }

    /// The first side to end makes the decision, and the second waits for it.
    private static final class Deciding implements Referee {
        private final Crew<?> crew;
        private final ThrowingBiFunction<Integer, Exit<?>, MergeDecision<?, ?>> decide;
        private final AtomicBoolean first = new AtomicBoolean(true);
        private final StreamQueue<MergeDecision.Await<?, ?>> awaiting = new StreamQueue<>(BufferStrategy.suspend(1));

        Deciding(Crew<?> crew, ThrowingBiFunction<Integer, Exit<?>, MergeDecision<?, ?>> decide) {
            this.crew = crew;
            this.decide = decide;
        }

        @Override
        public void ended(int side, Exit<?> exit) throws Exception {
            if (exit instanceof Exit.Failure<?>(Error fatal)) {
                crew.fail(fatal);
            } else if (first.getAndSet(false)) {
                switch (Check.produced(decide.apply(side, exit), "mergeWith")) {
                    case MergeDecision.Done<?, ?> done -> crew.finish(done.result());
                    case MergeDecision.Await<?, ?> await -> awaiting.offer(await);
                }
            } else if (awaiting.take() instanceof Take.Elements<MergeDecision.Await<?, ?>>(var decisions)) {
                crew.finish(conclude(decisions.getFirst(), exit));
            }
        }

        private static <D extends @Nullable Object> @Nullable Object conclude(
                MergeDecision.Await<D, ?> await, Exit<?> exit) throws Exception {
            return await.function().apply(DoneValues.<Exit<D>>cast(exit));
        }
    }
}
