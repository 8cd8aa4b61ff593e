package dev.runnel.internal.time;

import dev.runnel.internal.Batching;
import dev.runnel.internal.Grouping;
import dev.runnel.option.Concurrency;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.function.ThrowingToLongFunction;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Executor;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Receiver;

/// Steps that act when upstream has been silent. Upstream runs on a fork, and the alarm is posted through its buffer,
/// so it reaches the consumer's thread in its place among the elements.
public final class Timed {
    /// With less, a fast source spends its time handing over.
    static final int BATCHING_BUFFER_SIZE = 1024;

    private Timed() {}

    /// What the step after the buffer does about time. Both calls are on the consumer's thread.
    interface Reaction {
        /// Downstream has handled everything so far, including `count` elements since the last call.
        void handled(int count);

        /// The alarm is due. Returns as a step does.
        boolean ring();
    }

    static <A> Node<A> node(Node<A> upstream, String operator, int capacity, TimedRules<A> rules) {
        return Nodes.within((run, _) -> Receiver.fromCrew(operator, BufferStrategy.suspend(capacity), crew -> {
            Bell<A> bell = new Bell<>(run, crew, rules);
            run.onClose(bell.alarm::close);
            crew.handleInBatches(Integer.MAX_VALUE, bell.reaction::handled);
            crew.spawn(upstream, crew.newWriter());
        }));
    }

    @FunctionalInterface
    interface TimedRules<A> {
        Reaction start(Crew<A> crew, Alarm alarm);
    }

    private static final class Bell<A> {
        final Alarm alarm;
        final Reaction reaction;

        Bell(Executor run, Crew<A> crew, TimedRules<A> rules) {
            alarm = new Alarm(run.fiber(), () -> crew.buffer().post(this::ring));
            reaction = rules.start(crew, alarm);
        }

        private boolean ring() {
            return !alarm.isDue() || reaction.ring();
        }
    }

    public static <A> Node<Chunk<A>> groupedWithin(Node<A> upstream, int size, long nanos) {
        return within(upstream, "groupedWithin", Math.max(size, BATCHING_BUFFER_SIZE), nanos)
                .via(Grouping.<A>grouped(size));
    }

    public static <A> Node<Chunk<A>> groupedWeightedWithin(
            Node<A> upstream, long maxWeight, ThrowingToLongFunction<? super A> weight, long nanos) {
        return within(upstream, "groupedWeightedWithin", Concurrency.DEFAULT_BUFFER_SIZE, nanos)
                .via(Grouping.<A>groupedWeighted(maxWeight, weight));
    }

    /// The next step must be a [Batching] one.
    private static <A> Node<A> within(Node<A> upstream, String operator, int capacity, long nanos) {
        return node(upstream, operator, capacity, (crew, alarm) -> new Reaction() {
            private final Batching<?> groups = (Batching<?>) crew.served();
            private long timedGroup = -1;

            @Override
            public void handled(int count) {
                if (groups.isEmpty()) {
                    alarm.clear();
                } else if (groups.emitted() != timedGroup) {
                    timedGroup = groups.emitted();
                    alarm.set(nanos);
                }
            }

            @Override
            public boolean ring() {
                return groups.emit();
            }
        });
    }

    public static <A> Node<A> keepAlive(Node<A> upstream, long nanos, A filler) {
        return node(upstream, "keepAlive", Concurrency.DEFAULT_BUFFER_SIZE, (crew, alarm) -> {
            alarm.set(nanos);
            return new Reaction() {
                @Override
                public void handled(int count) {
                    if (count > 0 || !alarm.isSet()) {
                        alarm.set(nanos);
                    }
                }

                @Override
                public boolean ring() {
                    return crew.served().accept(filler);
                }
            };
        });
    }
}
