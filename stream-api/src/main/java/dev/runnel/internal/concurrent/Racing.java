package dev.runnel.internal.concurrent;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.internal.executor.Member;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.PassingStep;
import dev.runnel.runtime.internal.executor.Receiver;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Goes on with the input that emits first, and cancels the other.
public final class Racing {
    private Racing() {}

    public static <A> Node<A> race(Node<A> left, Node<A> right) {
        return Nodes.suspend(() -> {
            StopSignal leftWon = new StopSignal();
            StopSignal rightWon = new StopSignal();
            AtomicReference<@Nullable StopSignal> winner = new AtomicReference<>();
            return Receiver.<A>fromCrew("race", Merging.defaultBuffer(), crew -> {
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
}
