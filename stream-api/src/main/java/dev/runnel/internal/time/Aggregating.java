package dev.runnel.internal.time;

import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Ahead;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Leftovers;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.SinkRun;
import dev.runnel.runtime.internal.executor.Stage;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Runs a sink in rounds, each of which starts with an element and ends when the sink has its result or is told to.
///
/// Upstream fills a buffer, so a round can be ended while that is silent. In `aggregate` the rounds have a fork too,
/// and their results go through a `Handoff`, so the sink goes on reading while downstream is busy.
public final class Aggregating<A, R> extends EndingStep<A, R> implements Timed.Reaction {
    /// The alarm queues behind the buffer, which a slow sink takes long to get through.
    private static final int OFFERS_PER_LOOK_AT_THE_CLOCK = 32;

    private final Node<A> sinkNode;
    private final String operator;
    private final Schedule.@Nullable Driver<? super A> driver;
    private final ArrayDeque<A> pending = new ArrayDeque<>();

    @SuppressWarnings("NullAway.Init") // both are set before the first element
    private Alarm alarm;

    @SuppressWarnings("NullAway.Init")
    private SinkRun<A, @Nullable R> sink;

    /// The first element of the round, or null between rounds.
    private @Nullable A head;

    private long offered;
    private boolean resultWanted;
    private boolean upstreamEnded;

    private Aggregating(Node<A> sink, String operator, Schedule.@Nullable Driver<? super A> driver) {
        this.sinkNode = sink;
        this.operator = operator;
        this.driver = driver;
    }

    public static <A, R> Node<R> aggregate(Node<A> upstream, Node<A> sink) {
        return Nodes.suspend(() -> {
            Aggregating<A, R> step = new Aggregating<>(sink, "aggregate", null);
            Demand<A> demand = new Demand<>(step::ring);
            return Ahead.node(step.after(upstream, Concurrency.DEFAULT_BUFFER_SIZE, demand::connect), demand::signal);
        });
    }

    public static <A, R> Node<R> aggregateWithin(Node<A> upstream, Node<A> sink, Schedule<? super A> schedule) {
        return Nodes.suspend(() -> new Aggregating<A, R>(sink, "aggregateWithin", schedule.start())
                .after(upstream, Timed.BATCHING_BUFFER_SIZE, _ -> {}));
    }

    private Node<R> after(Node<A> upstream, int capacity, Consumer<Buffer<A>> onStart) {
        Node<A> timed = Timed.node(upstream, operator, capacity, (crew, timer) -> {
            alarm = timer;
            onStart.accept(crew.buffer());
            return this;
        });
        return timed.via(Stage.<A, R>of(() -> this));
    }

    @Override
    protected boolean start() throws Exception {
        sink = new SinkRun<>(this);
        return super.start();
    }

    @Override
    public boolean accept(A element) {
        pending.addLast(element);
        return work();
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        pending.addAll(chunk.drop(from));
        return work();
    }

    @Override
    public void handled(int count) {}

    @Override
    public boolean ring() {
        resultWanted = true;
        return work();
    }

    @Override
    protected void end(@Nullable Object done) {
        upstreamEnded = true;
        work();
    }

    @Override
    protected boolean idle() {
        try {
            if (head != null && !sink.isFinished()) {
                sink.idle();
            }
        } catch (Exception e) {
            return fail(e);
        }
        return work();
    }

    @Override
    protected void carryOn() {
        work();
    }

    private boolean work() {
        try {
            while (!run.halted()) {
                if (head != null && isRoundOver()) {
                    if (!next.accept(endRound())) {
                        return pause();
                    }
                } else if (pending.isEmpty()) {
                    return true;
                } else if (head == null) {
                    startRound(pending.getFirst());
                } else {
                    offered++;
                    sink.offer(pending.removeFirst());
                }
            }
            return false;
        } catch (Exception e) {
            return fail(e);
        }
    }

    private boolean isRoundOver() {
        if (sink.isFinished() || pending.isEmpty()) {
            return sink.isFinished() || resultWanted || upstreamEnded;
        }
        return offered > 0 && offered % OFFERS_PER_LOOK_AT_THE_CLOCK == 0 && alarm.isSet() && alarm.remaining() == 0;
    }

    private void startRound(A first) throws Exception {
        head = first;
        offered = 0;
        sink.start(sinkNode);
        if (driver != null) {
            driver.next(first).ifPresent(delay -> alarm.set(delay.toNanos()));
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private R endRound() {
        sink.end();
        Chunk<A> leftovers = sink.leftovers();
        leftovers.reversed().forEach(leftover -> pending.addFirst(Leftovers.intact(leftover)));
        if (leftovers.size() == offered && pending.peekFirst() == head) {
            throw Leftovers.stuck(operator);
        }
        head = null;
        resultWanted = false;
        alarm.clear();
        return Check.produced(sink.result(), operator);
    }

    /// The consumer's wish for a result, which may come before the buffer that carries it exists.
    private static final class Demand<A> {
        private final BooleanSupplier action;
        private @Nullable Buffer<A> buffer;
        private boolean early;

        Demand(BooleanSupplier action) {
            this.action = action;
        }

        synchronized void connect(Buffer<A> carrier) {
            buffer = carrier;
            if (early) {
                signal();
            }
        }

        synchronized void signal() {
            early = true;
            if (buffer != null) {
                buffer.post(action);
            }
        }
    }
}
