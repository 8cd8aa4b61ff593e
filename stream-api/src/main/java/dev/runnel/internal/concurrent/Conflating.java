package dev.runnel.internal.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.buffer.Claimed;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Boundary;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Receiver;
import dev.runnel.runtime.internal.fiber.SpinningLock;
import org.jspecify.annotations.Nullable;

/// Combines the elements that come while the consumer is busy. Upstream never waits.
///
/// The consumer is *hungry*, and gets the next element at once; or it is *busy*, and one element may be held for it.
/// After the *end* nothing is held, so that no claim is out of the consumer's reach. The lock guards all three, and is
/// free while `combine` runs.
public final class Conflating<A> extends Boundary<A> {
    private final Buffer<A> buffer;
    private final ThrowingBiFunction<? super A, ? super A, ? extends A> combine;
    private final SpinningLock lock = new SpinningLock();
    private @Nullable Claimed<A> held;
    private boolean hungry = true;
    private boolean ended;

    private Conflating(Crew<A> crew, ThrowingBiFunction<? super A, ? super A, ? extends A> combine) {
        super(crew.served());
        this.buffer = crew.buffer();
        this.combine = combine;
    }

    public static <A> Node<A> node(Node<A> upstream, ThrowingBiFunction<? super A, ? super A, ? extends A> combine) {
        return Receiver.fromCrew("conflate", BufferStrategy.suspend(1), crew -> {
            Conflating<A> outlet = new Conflating<>(crew, combine);
            crew.handleInBatches(1, outlet::handled);
            crew.onCancel(outlet::end);
            crew.spawn(member -> {
                Exit<?> exit = member.run(upstream, outlet);
                outlet.end();
                crew.failIfFailed(exit);
            });
        });
    }

    @Override
    public boolean accept(A element) {
        lock.lock();
        Claimed<A> earlier = held;
        held = null;
        lock.unlock();
        if (earlier == null) {
            hold(claimed(element));
            return true;
        }
        Claimed<A> kept = earlier;
        try {
            kept = claimed(Check.produced(combine.apply(earlier.element(), element), "conflate"));
        } catch (Exception e) {
            return fail(e);
        } finally {
            hold(kept);
        }
        return letGo(earlier.claim());
    }

    private void hold(Claimed<A> latest) {
        lock.lock();
        held = latest;
        serveAndUnlock();
    }

    private void handled(int count) {
        if (count > 0) {
            lock.lock();
            hungry = true;
            serveAndUnlock();
        }
    }

    private void end() {
        lock.lock();
        ended = true;
        serveAndUnlock();
    }

    private void serveAndUnlock() {
        if (held != null && (hungry || ended)) {
            buffer.force(held.element(), held.claim());
            held = null;
            hungry = false;
        }
        lock.unlock();
    }
}
