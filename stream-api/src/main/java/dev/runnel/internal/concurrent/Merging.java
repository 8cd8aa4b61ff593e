package dev.runnel.internal.concurrent;

import dev.runnel.internal.Endings;
import dev.runnel.internal.Mapping;
import dev.runnel.option.Concurrency;
import dev.runnel.option.HaltStrategy;
import dev.runnel.option.MergeDecision;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.DoneValues;
import dev.runnel.runtime.internal.executor.LooseEnds;
import dev.runnel.runtime.internal.executor.Member;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.PassingStep;
import dev.runnel.runtime.internal.executor.Receiver;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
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

    /// The input that emits first. The other is cancelled.
    public static <A> Node<A> race(Node<A> left, Node<A> right) {
        return Nodes.suspend(() -> {
            StopSignal leftWon = new StopSignal();
            StopSignal rightWon = new StopSignal();
            AtomicReference<@Nullable StopSignal> winner = new AtomicReference<>();
            return Receiver.<A>fromCrew("race", defaultBuffer(), crew -> {
                for (StopSignal won : List.of(leftWon, rightWon)) {
                    boolean isLeft = won.equals(leftWon);
                    Stage<A, A> entry = Stage.of(() -> new Entry<>(() -> {
                        if (winner.compareAndSet(null, won)) {
                            won.fire();
                        }
                        return won.isFired();
                    }));
                    Member racer = crew.spawn(member -> {
                        Exit<?> exit = member.run((isLeft ? left : right).via(entry), crew.newWriter());
                        if (winner.get() == null || won.isFired()) {
                            crew.failIfFailed(exit);
                        }
                    });
                    (isLeft ? rightWon : leftWon).onFire(racer::cancel);
                }
            });
        });
    }

    public static <A, B> Node<Pair<A, B>> zipLatest(Node<A> left, Node<B> right) {
        Node<Update<A, B>> lefts = updates(left, element -> new Update<>(element, null));
        Node<Update<A, B>> rights = updates(right, element -> new Update<>(null, element));
        return mergeAll(List.of(lefts, rights), HaltStrategy.BOTH).via(Stage.<Update<A, B>, Pair<A, B>>of(Latest::new));
    }

    private static <X, A, B> Node<Update<A, B>> updates(Node<X> side, ThrowingFunction<X, Update<A, B>> update) {
        return Endings.orElseIfEmpty(
                side.via(Mapping.<X, Update<A, B>>map(update, "zipLatest")), Nodes.single(new Update<>(null, null)));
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

    /// Lets elements through if its first one wins the race, and stops otherwise.
    private static final class Entry<A> extends PassingStep<A> {
        private final BooleanSupplier wins;

        Entry(BooleanSupplier wins) {
            this.wins = wins;
        }

        @Override
        public boolean accept(A element) {
            return wins.getAsBoolean() ? super.accept(element) : stop(null);
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            return wins.getAsBoolean() ? super.acceptAll(chunk, from) : stop(null);
        }
    }

    /// With neither value, it says that a side has ended empty, so that no pair can ever be made.
    private record Update<A, B>(@Nullable A left, @Nullable B right) {}

    private static final class Latest<A, B> extends Step<Update<A, B>, Pair<A, B>> {
        private @Nullable A left;
        private @Nullable B right;

        @Override
        public boolean accept(Update<A, B> update) {
            if (update.left != null) {
                left = update.left;
            } else if (update.right != null) {
                right = update.right;
            } else {
                return stop(null);
            }
            return left == null || right == null || next.accept(new Pair<>(left, right));
        }
    }
}
