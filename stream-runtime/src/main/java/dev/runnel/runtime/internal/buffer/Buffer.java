package dev.runnel.runtime.internal.buffer;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.SpinningLock;
import dev.runnel.runtime.internal.fiber.Waiters;
import dev.runnel.runtime.internal.watch.Tally;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// The one boundary between threads. An element is visible as soon as it is put, and a reader takes all that is there,
/// so nothing waits for a chunk to fill and chunks grow by themselves under load.
///
/// It is *open*, then *shut* (puts are refused), then *ended* (shut, and readers learn that nothing follows the
/// elements). One lock guards everything; it is held for a few instructions, and never across a wait or a wake-up.
///
/// - A writer that puts element after element gets a [Strip], and fills it without the lock. Whoever takes the lock
///   seals that first, so the order is that of the puts.
/// - A thread enlists as a waiter under the lock, having seen under it that it must wait.
/// - A change wakes as many waiters as it could let go on; shutting and ending wake all.
/// - A woken waiter always tries again, even if it was interrupted meanwhile, so no wake-up is wasted.
public final class Buffer<A> {
    private static final int PAUSES_PER_LOOK = 4;
    private static final int SHORTEST_STRIP = 4;
    private static final int LONGEST_STRIP = 1024;

    private final SpinningLock lock = new SpinningLock();
    private final Parts<A> parts = new Parts<>();
    private final Waiters readers = new Waiters(lock);
    private final Waiters writers = new Waiters(lock);
    private final BufferStrategy strategy;
    private final int capacity;
    private final Tally tally;

    /// How often it has been emptied.
    private long round;

    /// Also read without the lock, by a writer that spins for room.
    private int takes;

    private boolean readInBatches;
    private @Nullable Lane lastLane;
    private int stripLength = SHORTEST_STRIP;

    /// The last part, while writers add to it without the lock. It is never empty, so they need wake nobody.
    private volatile @Nullable Strip<A> strip;

    /// A stream writes it and ends it, and so is where a graceful stop should act.
    private volatile boolean fedByAStream;

    private boolean shut;
    private long dropped;
    private @Nullable Throwable failure;
    private volatile boolean ended;

    public Buffer(BufferStrategy strategy, Tally tally) {
        this.tally = tally;
        this.strategy = strategy;
        this.capacity = strategy.capacity();
    }

    /// Returns false if `element` was dropped or refused. Writers without a lane share the capacity.
    public boolean put(A element, @Nullable Claim claim, @Nullable Lane lane) throws InterruptedException {
        Strip<A> open = strip;
        return (open != null && open.append(element, claim, lane)) || putLocked(element, claim, lane);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean putLocked(A element, @Nullable Claim claim, @Nullable Lane lane) throws InterruptedException {
        if (lane == null || lane != lastLane) {
            lock.lockPatiently();
        } else {
            lock.lock();
        }
        sealStrip();
        if ((shut || room(lane) == 0) && !makeRoom(lane)) {
            return false;
        }
        int length = Math.min(room(lane), stripLength);
        if (readInBatches && length >= SHORTEST_STRIP && (lane == lastLane || parts.isEmpty())) {
            parts.reserve(claim);
            strip = new Strip<>(element, length, claim, lane);
        } else {
            parts.add(element, claim);
            count(1, lane);
        }
        lastLane = lane;
        readers.unlockAndWakeOne();
        return true;
    }

    /// Puts `elements` as room is made for them, unless they are refused. In a lossy buffer they must have no
    /// claim.
    public void putAll(Chunk<A> elements, @Nullable Claim claim, @Nullable Lane lane) throws InterruptedException {
        if (elements.size() == 1 || isLossy()) {
            for (int i = 0; i < elements.size(); i++) {
                put(elements.get(i), claim, lane);
            }
            return;
        }
        for (Chunk<A> rest = elements; !rest.isEmpty(); ) {
            enter();
            if (!makeRoom(lane)) {
                return;
            }
            Chunk<A> fitting = rest.take(room(lane));
            parts.addAll(fitting, claim);
            count(fitting.size(), lane);
            readers.unlockAndWake(fitting.size());
            rest = rest.drop(fitting.size());
        }
    }

    /// Adds what it is given whatever the state, and takes over `claim`, which the caller has retained. The caller
    /// bounds how often.
    public void force(@Nullable A element, @Nullable Claim claim) {
        enter();
        if (claim != null) {
            parts.append(new Part<>(element == null ? Chunk.empty() : Chunk.of(element), claim));
        } else if (element != null) {
            parts.add(element, null);
        }
        readers.unlockAndWakeOne();
    }

    /// Has the reader run `action` after the elements that are there now. Not for a lossy buffer.
    public void post(BooleanSupplier action) {
        Part<A> part = new Part<>(Chunk.empty(), null);
        part.action = action;
        enter();
        parts.append(part);
        readers.unlockAndWakeOne();
    }

    /// Called under the lock. Returns true with the lock held and room for an element, or false without it.
    private boolean makeRoom(@Nullable Lane lane) throws InterruptedException {
        for (boolean spin = true; !shut && room(lane) == 0; ) {
            if (strategy.overflow() == BufferStrategy.Overflow.SUSPEND) {
                if (spin) {
                    spin = unlockAndSpinForTake();
                } else {
                    unlockAndAwaitRoom(Fiber.current());
                }
                enter();
                continue;
            }
            dropped++;
            tally.dropped();
            strategy.dropCounter().ifPresent(LongAdder::increment);
            if (strategy.overflow() == BufferStrategy.Overflow.DROP_NEWEST) {
                lock.unlock();
                return false;
            }
            Claim evicted = parts.evict();
            if (lane != null) {
                lane.evicted = evicted;
            }
        }
        if (shut) {
            lock.unlock();
            return false;
        }
        return true;
    }

    private void unlockAndAwaitRoom(Fiber fiber) throws InterruptedException {
        tally.heldBack(fiber, writers.unlockAndEnlist(fiber));
    }

    private boolean unlockAndSpinForTake() {
        int before = takes;
        lock.unlock();
        return Fiber.current().spinUntil(new TakesSince(before), PAUSES_PER_LOOK);
    }

    private int room(@Nullable Lane lane) {
        if (lane == null || isLossy()) {
            return Math.max(0, capacity - parts.size());
        }
        return lane.round == round ? capacity - lane.count : capacity;
    }

    private void count(int count, @Nullable Lane lane) {
        if (lane != null) {
            lane.count = (lane.round == round ? lane.count : 0) + count;
            lane.round = round;
        }
    }

    /// Takes the lock, under which there is no strip.
    private void enter() {
        lock.lock();
        sealStrip();
    }

    private void sealStrip() {
        Strip<A> open = strip;
        if (open != null) {
            strip = null;
            Chunk<A> elements = open.seal();
            parts.fill(elements);
            count(elements.size(), open.lane);
            stripLength = Math.clamp(Math.max(4 * elements.size(), stripLength / 2), SHORTEST_STRIP, LONGEST_STRIP);
        }
    }

    /// Promises that there is one reader, which takes everything each time. That lets writers use a [Strip].
    public void readInBatches() {
        enter();
        readInBatches = true;
        lock.unlock();
    }

    /// Takes at most `count` elements, or returns null if there is nothing. Lanes are refilled only by taking all.
    public @Nullable Part<A> poll(int count) {
        enter();
        Part<A> taken = parts.remove(count);
        takes += taken == null ? 0 : 1;
        if (taken != null && parts.isEmpty()) {
            round++;
        }
        writers.unlockAndWake(taken == null ? 0 : count);
        return taken;
    }

    /// Takes one element, or returns null. For a buffer whose writers have no lanes and no claims.
    public @Nullable A pollElement() {
        enter();
        A element = parts.isEmpty() ? null : parts.removeElement();
        takes += element == null ? 0 : 1;
        writers.unlockAndWake(element == null ? 0 : 1);
        return element;
    }

    /// Waits until there may be something to take, or the ending.
    public void awaitReadable(Fiber fiber) throws InterruptedException {
        enter();
        if (parts.isEmpty() && !ended) {
            readers.unlockAndAwait(fiber);
        } else {
            lock.unlock();
        }
    }

    /// Waits until a put might not have to. The caller need not make one.
    public void awaitRoom(Fiber fiber) throws InterruptedException {
        enter();
        if (mustWait()) {
            unlockAndAwaitRoom(fiber);
            enter();
        }
        writers.unlockAndWake(mustWait() ? 0 : 1);
    }

    /// How many elements can be put without a wait.
    public int slack() {
        enter();
        int slack = neverWaits() ? Integer.MAX_VALUE : room(null);
        lock.unlock();
        return slack;
    }

    private boolean mustWait() {
        return !neverWaits() && room(null) == 0;
    }

    private boolean neverWaits() {
        return shut || isLossy();
    }

    public void shut() {
        enter();
        shut = true;
        writers.unlockAndWake(Integer.MAX_VALUE);
    }

    /// Only the first ending counts.
    public void end(@Nullable Throwable cause) {
        enter();
        if (!ended) {
            shut = true;
            failure = cause;
            ended = true;
        }
        readers.unlockAndWake(Integer.MAX_VALUE);
        shut();
    }

    /// Once true, a [#poll] that finds nothing means that nothing will come.
    public boolean hasEnded() {
        return ended;
    }

    /// Read it after [#hasEnded].
    public @Nullable Throwable failure() {
        return failure;
    }

    public void markAsFedByAStream() {
        fedByAStream = true;
    }

    public boolean isFedByAStream() {
        return fedByAStream;
    }

    public boolean isLossy() {
        return strategy.overflow() != BufferStrategy.Overflow.SUSPEND;
    }

    public int capacity() {
        return capacity;
    }

    /// Read without the lock, for a reader that decides whether to come for it yet.
    public int sizeHint() {
        Strip<A> open = strip;
        return ended ? Integer.MAX_VALUE : parts.size() + (open == null ? 0 : open.sizeHint());
    }

    public int size() {
        enter();
        int size = parts.size();
        lock.unlock();
        return size;
    }

    public long dropped() {
        enter();
        long count = dropped;
        lock.unlock();
        return count;
    }

    /// Holds once the reader has taken something and then paused, or has made much room. A writer that came back
    /// for each single place would only fight the reader for the lock.
    private final class TakesSince implements BooleanSupplier {
        private final int before;
        private int seen;

        TakesSince(int before) {
            this.before = before;
            this.seen = before;
        }

        @Override
        public boolean getAsBoolean() {
            int earlier = seen;
            seen = takes;
            return seen != before && (seen == earlier || parts.size() <= capacity / 2);
        }
    }
}
