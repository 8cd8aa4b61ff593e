package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.fiber.Context;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.watch.Place;
import dev.runnel.runtime.internal.watch.Tally;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The forks behind one [Buffer]. When the last has ended, so does the buffer.
///
/// A crew is *working*, then perhaps *cancelled*, then *over*. Its outcome is decided once, by the first [#fail],
/// [#finish], [#releaseFailed] or [#cancel], each of which cancels every member, and any that is spawned later. The
/// lock guards the members and the outcome, and is not held while members are cancelled.
///
/// Each member that leaves joins the one that left before it. So joining the last one joins them all.
public final class Crew<A> {
    private final String operator;
    private final Buffer<A> buffer;
    private final Executor consumer;
    private final @Nullable InnerStream<?> innerOfConsumer;
    private final Fiber parent;
    private final Step<A, ?> served;
    private final @Nullable Place place;
    /// The consumer's, and not that of whichever member spawns the next.
    private final java.util.concurrent.Executor context = Context.capture();

    private final Set<Member> members = new HashSet<>();
    /// What is reported even to a consumer that leaves before the end.
    private final Set<Throwable> losses = new LinkedHashSet<>();

    private boolean starting = true;
    private boolean consumerFailed;
    private boolean workCancelled;
    private volatile boolean decided;
    private @Nullable Object done;
    private @Nullable Throwable failure;
    private @Nullable Fiber lastToLeave;

    // Set while starting.
    private Runnable onCancel = () -> {};
    private IntConsumer onHandled = _ -> {};
    private int batchSize = Integer.MAX_VALUE;
    private volatile int window;
    private volatile Supplier<List<Fiber>> callers = List::of;

    Crew(String operator, Buffer<A> buffer, Executor consumer, Step<A, ?> served, @Nullable Place place) {
        this.operator = operator;
        this.place = place;
        this.buffer = buffer;
        this.consumer = consumer;
        this.innerOfConsumer = consumer.inner;
        this.parent = consumer.fiber;
        this.served = served;
    }

    public String operator() {
        return operator;
    }

    public Buffer<A> buffer() {
        return buffer;
    }

    /// The consumer's step, for the outlets of members.
    public Step<A, ?> served() {
        return served;
    }

    public BufferWriter<A> newWriter() {
        return new BufferWriter<>(buffer, served);
    }

    /// Has `action` run before the members are cancelled.
    public void onCancel(Runnable action) {
        onCancel = action;
    }

    /// Has the consumer take at most `size` elements at a time, and report each count once it has handled them.
    public void handleInBatches(int size, IntConsumer report) {
        batchSize = size;
        onHandled = report;
    }

    /// Shows onlookers the members that are in a parallel call, and `size` in place of the buffer's capacity.
    public void showCalls(int size, Supplier<List<Fiber>> calling) {
        window = size;
        callers = calling;
    }

    int capacity() {
        return window > 0 ? window : buffer.capacity();
    }

    List<Fiber> callers() {
        return callers.get();
    }

    public Tally tally() {
        return served.tally();
    }

    <B> Executor execute(Fiber member, Node<B> node, Outlet<B> outlet) {
        outlet.consumer = consumer;
        outlet.innerOfConsumer = innerOfConsumer;
        return outlet.execute(member, node, place);
    }

    java.util.concurrent.Executor context() {
        return context;
    }

    int batchSize() {
        return batchSize;
    }

    void handled(int count) {
        onHandled.accept(count);
    }

    /// Call it while starting, or while a member is known to be alive.
    public synchronized Member spawn(ThrowingConsumer<Member> body) {
        Member member = new Member(this, parent, body);
        member.start();
        members.add(member);
        return member;
    }

    /// Spawns a member that runs `node` into `outlet`. Its failure fails the crew.
    public <B> Member spawn(Node<B> node, Outlet<B> outlet) {
        return spawn(member -> failIfFailed(member.run(node, outlet)));
    }

    public void failIfFailed(Exit<?> exit) {
        if (exit instanceof Exit.Failure<?> failed) {
            fail(failed.cause());
        }
    }

    public void fail(Throwable cause) {
        decide(null, cause);
    }

    public void finish(@Nullable Object result) {
        decide(result, null);
    }

    /// Sets the outcome for when the members have ended by themselves.
    public synchronized void atEnd(@Nullable Object result, @Nullable Throwable cause) {
        if (!decided) {
            done = result;
            failure = cause;
        }
    }

    /// Decides the outcome as it stands, because the consumer is closing it.
    void cancel() {
        if (!consumer.isContent()) {
            insist();
        }
        decideAfter(() -> {});
    }

    /// Gives no member a reprieve, even if the outcome was decided gently.
    void insist() {
        List<Member> working;
        synchronized (this) {
            consumerFailed = true;
            working = List.copyOf(members);
        }
        working.forEach(member -> member.fiber().dismissal().insist());
    }

    /// Whether nothing has gone wrong, so that a member who has to stop is only dismissed.
    synchronized boolean isContent() {
        return failure == null && !consumerFailed;
    }

    boolean isCancelled() {
        return decided;
    }

    private void decide(@Nullable Object result, @Nullable Throwable cause) {
        decideAfter(() -> atEnd(result, cause));
    }

    private void decideAfter(Runnable lastChange) {
        List<Member> working;
        synchronized (this) {
            if (decided) {
                return;
            }
            lastChange.run();
            decided = true;
            working = List.copyOf(members);
        }
        onCancel.run();
        working.forEach(Member::cancel);
    }

    /// Fails the crew if `cause` is not null. It is reported even if the outcome is decided, or nobody reads that
    /// far.
    public void releaseFailed(@Nullable Throwable cause) {
        if (cause != null) {
            decideAfter(() -> addLoss(cause));
            addLoss(cause); // if it was decided already
        }
    }

    private synchronized void addLoss(Throwable cause) {
        losses.add(cause);
        failure = failure == null ? cause : failure;
    }

    /// For a member whose run has failed or was cancelled.
    synchronized void keepLossesOf(Executor run) {
        losses.addAll(Losses.inEndingOf(run));
        workCancelled |= Losses.endedInCancelledWork(run);
    }

    synchronized void started() {
        starting = false;
        endIfOver();
    }

    /// Returns the fiber that the leaver must join.
    synchronized @Nullable Fiber leave(Member member) {
        members.remove(member);
        Fiber earlier = lastToLeave;
        lastToLeave = member.fiber();
        endIfOver();
        return earlier;
    }

    private void endIfOver() {
        if (!starting && members.isEmpty()) {
            buffer.end(failure);
        }
    }

    /// For a crew that is over: waits for its threads, and gives the consumer the losses, unless that has seen it
    /// end well, and so they were handled.
    void join(boolean readToTheEnd) {
        if (lastToLeave != null) {
            consumer.fiber.join(lastToLeave);
        }
        // A release beyond the boundary may have made a loss of it, after its member had left.
        if (failure != null && (workCancelled || Losses.isNoted(consumer, failure))) {
            losses.add(failure);
        } else if (workCancelled) {
            Losses.note(consumer, consumer.failure);
        }
        if (!readToTheEnd || consumer.isFailing()) {
            losses.forEach(consumer::addLoss);
        }
    }

    @Nullable
    Object done() {
        return done;
    }
}
