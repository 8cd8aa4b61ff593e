package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.buffer.Claim;
import dev.runnel.runtime.internal.buffer.Part;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.watch.Junction;
import dev.runnel.runtime.internal.watch.Traces;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The source on the far side of a boundary. It holds each part's claim until downstream has handled the part.
///
/// However it ends, it reads the buffer to its end first, for the claims in it: a fork may be waiting for their release
/// before it can end.
public final class Receiver<A> extends Source<A> implements Junction.Gauges {
    /// The pauses between two looks at the buffer. Looking less often leaves the writer its cache line.
    private static final int PAUSES = 16;

    /// A batch of this size is worth taking at once.
    private static final int FAIR_BATCH = 256;

    private final String operator;
    private final Buffer<A> buffer;
    private final @Nullable Consumer<Crew<A>> recruit;
    private volatile @Nullable Crew<A> crew;
    private boolean started;
    private boolean readToTheEnd;
    private boolean idleAnnounced;
    private int batchSize;

    private final BooleanSupplier worthTaking = this::isWorthTaking;

    /// The size of the buffer at the last look.
    private int seen;

    /// Taken, and not yet passed on.
    private @Nullable Part<A> batch;

    /// Passed on since the batch was taken.
    private int passed;

    /// Lets go of the part that was passed on last.
    private Lease.@Nullable Release current;

    private Receiver(String operator, Buffer<A> buffer, @Nullable Consumer<Crew<A>> recruit) {
        this.operator = operator;
        this.buffer = buffer;
        this.recruit = recruit;
        this.batchSize = buffer.isLossy() ? 1 : Integer.MAX_VALUE; // what is taken early escapes the strategy
    }

    /// What the forks that `recruit` spawns write, and then their outcome.
    public static <A> Node<A> fromCrew(String operator, BufferStrategy strategy, Consumer<Crew<A>> recruit) {
        return Nodes.within((_, next) ->
                Nodes.source(() -> new Receiver<>(operator, new Buffer<>(strategy, next.tally()), recruit)));
    }

    /// What somebody else writes to `buffer`, which is ended when this node closes.
    public static <A> Node<A> fromBuffer(String operator, Buffer<A> buffer) {
        return Nodes.source(() -> new Receiver<>(operator, buffer, null));
    }

    /// Ends a buffer that nobody reads any more, and drops its claims. Returns what their releases threw.
    public static @Nullable Throwable abandon(Buffer<?> buffer, Fiber fiber) {
        buffer.end(null);
        return dropClaims(buffer.poll(Integer.MAX_VALUE), fiber, null);
    }

    @Override
    protected void produce() throws InterruptedException {
        if (!started) {
            start();
        }
        while (letGo() && !run.halted()) {
            Part<A> part = batch;
            if (part != null) {
                if (!pass(part)) {
                    pause();
                    return;
                }
            } else if (!refill()) {
                return;
            }
        }
    }

    private void start() {
        started = true;
        Junction junction = next.place == null ? null : new Junction(next.place, operator, this);
        if (junction != null) {
            junction.open();
            run.onClose(junction::close);
        }
        run.onClose(this::close);
        if (recruit != null) {
            Crew<A> forks = new Crew<>(operator, buffer, run, next, junction);
            crew = forks;
            try {
                recruit.accept(forks);
            } finally {
                forks.started();
            }
            batchSize = Math.min(batchSize, forks.batchSize());
        }
        if (batchSize == Integer.MAX_VALUE) {
            buffer.readInBatches();
        }
    }

    @Override
    public int buffered() {
        return buffer.size();
    }

    @Override
    public int capacity() {
        return crew == null ? buffer.capacity() : crew.capacity();
    }

    @Override
    public List<Fiber> callers() {
        return crew == null ? List.of() : crew.callers();
    }

    private boolean pass(Part<A> part) {
        batch = part.next();
        BooleanSupplier action = part.action();
        if (action != null) {
            report();
            return action.getAsBoolean();
        }
        passed += part.elements().size();
        Claim claim = part.claim();
        if (claim != null) {
            current = run.lend(claim::drop);
        }
        return part.elements().isEmpty() || next.acceptAll(part.elements(), 0);
    }

    private boolean letGo() {
        Lease.Release release = current;
        current = null;
        return release == null || run.drop(release);
    }

    /// Returns false to leave the loop, having paused or ended.
    private boolean refill() throws InterruptedException {
        report();
        if (!idleAnnounced) {
            seen = 0;
            if (!isWorthTaking()) {
                run.fiber.spinUntil(worthTaking, PAUSES);
            }
        }
        boolean ended = buffer.hasEnded();
        batch = buffer.poll(batchSize);
        if (batch != null) {
            idleAnnounced = false;
        } else if (ended) {
            end();
            return false;
        } else if (idleAnnounced) {
            buffer.awaitReadable(run.fiber);
        } else {
            idleAnnounced = true;
            if (!next.announceIdle()) {
                pause();
                return false;
            }
        }
        return true;
    }

    /// Each take costs the writer its cache lines, so a batch that is growing fast is left to grow for a moment.
    private boolean isWorthTaking() {
        int before = seen;
        seen = buffer.sizeHint();
        return seen >= Math.min(FAIR_BATCH, Math.min(batchSize, buffer.capacity()) / 2 + 1)
                || (seen > 0 && seen == before);
    }

    private void report() {
        if (crew != null) {
            crew.handled(passed);
        }
        passed = 0;
    }

    private void end() {
        readToTheEnd = true;
        Throwable failure = buffer.failure();
        if (failure != null) {
            Traces.passed(failure, operator, next.tally());
            run.fail(failure);
        }
        run.done = crew == null ? null : crew.done();
    }

    private void close() {
        if (crew == null) {
            buffer.end(null);
        } else {
            crew.cancel();
        }
        if (current != null) {
            run.drop(current);
        }
        discard(batch);
        run.awaitForks(run.fiber, crew == null ? () -> {} : crew::insist, () -> {
            for (boolean ended = false; !ended; ) {
                buffer.awaitReadable(run.fiber);
                ended = buffer.hasEnded();
                discard(buffer.poll(Integer.MAX_VALUE));
            }
        });
        if (crew != null) {
            crew.join(readToTheEnd);
        }
    }

    /// A branch that has had enough spoils nothing: other branches may have handled the same elements.
    private void discard(@Nullable Part<A> parts) {
        for (Part<A> part = parts; crew != null && part != null; part = part.next()) {
            Optional.ofNullable(part.claim()).ifPresent(claim -> claim.spoil(null));
        }
        run.drop((fiber, failure) -> dropClaims(parts, fiber, failure));
    }

    private static @Nullable Throwable dropClaims(@Nullable Part<?> parts, Fiber fiber, @Nullable Throwable failure) {
        Throwable outcome = failure;
        for (Part<?> part = parts; part != null; part = part.next()) {
            Claim claim = part.claim();
            if (claim != null) {
                outcome = claim.drop(fiber, outcome);
            }
        }
        return outcome;
    }
}
