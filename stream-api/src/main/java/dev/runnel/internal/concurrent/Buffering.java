package dev.runnel.internal.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.buffer.Claim;
import dev.runnel.runtime.internal.buffer.Part;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Boundary;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Receiver;

/// One upstream, running ahead of its consumer on a fork.
public final class Buffering {
    private Buffering() {}

    public static <A> Node<A> buffer(Node<A> upstream, BufferStrategy strategy, String operator) {
        return Receiver.fromCrew(operator, strategy, crew -> crew.spawn(upstream, crew.newWriter()));
    }

    public static <A> Node<A> conflate(
            Node<A> upstream, ThrowingBiFunction<? super A, ? super A, ? extends A> combine) {
        return Receiver.fromCrew(
                "conflate", BufferStrategy.suspend(1), crew -> crew.spawn(upstream, new Conflating<>(crew, combine)));
    }

    /// Takes back the element that the consumer has not come for, and puts it again combined with the new one.
    private static final class Conflating<A> extends Boundary<A> {
        private final Buffer<A> buffer;
        private final ThrowingBiFunction<? super A, ? super A, ? extends A> combine;

        Conflating(Crew<A> crew, ThrowingBiFunction<? super A, ? super A, ? extends A> combine) {
            super(crew.served());
            this.buffer = crew.buffer();
            this.combine = combine;
        }

        @Override
        public boolean accept(A element) {
            Part<A> waiting = buffer.retract();
            boolean wanted = true;
            try {
                buffer.put(waiting == null ? element : combined(waiting, element), leases().claim(), null);
            } catch (Exception e) {
                wanted = fail(e);
            } finally {
                Claim claim = waiting == null ? null : waiting.claim();
                wanted &= claim == null || run.drop(claim::drop);
            }
            return wanted;
        }

        private A combined(Part<A> waiting, A element) throws Exception {
            A earlier = waiting.elements().getFirst();
            try {
                return Check.produced(combine.apply(earlier, element), "conflate");
            } catch (Exception e) {
                buffer.put(earlier, waiting.claim(), null);
                throw e;
            }
        }
    }
}
