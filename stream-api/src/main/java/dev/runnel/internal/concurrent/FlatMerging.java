package dev.runnel.internal.concurrent;

import dev.runnel.option.MergeStrategy;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.buffer.Claim;
import dev.runnel.runtime.internal.buffer.Claimed;
import dev.runnel.runtime.internal.executor.Boundary;
import dev.runnel.runtime.internal.executor.BufferWriter;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Lease;
import dev.runnel.runtime.internal.executor.Member;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A stream for each element, several running at once.
public final class FlatMerging {
    /// How many elements may wait for a worker. Without a bound, upstream would outrun even inner streams that are
    /// done at once.
    private static final int MOST_WAITING = 1024;

    private FlatMerging() {}

    public static <A, B> Node<B> merge(
            String operator,
            Node<A> outer,
            ThrowingFunction<A, Node<B>> inner,
            int limit,
            MergeStrategy strategy,
            int bufferSize) {
        return Merging.overtaking(operator, BufferStrategy.suspend(bufferSize), crew -> {
            switch (strategy) {
                case BACK_PRESSURE -> new Waiting<>(crew, limit, inner).start(outer);
                case BUFFER_SLIDING -> crew.spawn(outer, new Switching<>(crew, limit, inner));
            }
        });
    }

    /// Runs `inner`, whose elements inherit `claim`, which the caller has retained.
    private static <B> void run(
            Crew<B> crew, Member member, BufferWriter<B> writer, @Nullable Claim claim, Callable<Node<B>> inner) {
        Lease lease = claim == null ? null : writer.leases().adopt(claim);
        Exit<?> exit = member.run(Nodes.suspend(inner), writer);
        crew.failIfFailed(exit);
        if (claim != null && !(exit instanceof Exit.Success)) {
            claim.spoil(exit instanceof Exit.Failure<?> failed ? failed.cause() : null);
        }
        if (lease != null) {
            crew.releaseFailed(lease.close(member.fiber(), null));
        }
    }

    /// A worker keeps its lane from one inner stream to the next, which bounds what finished streams leave waiting.
    private static final class Waiting<A, B> extends Workers<A, B> {
        private final ThrowingFunction<A, Node<B>> inner;

        Waiting(Crew<B> crew, int limit, ThrowingFunction<A, Node<B>> inner) {
            super(crew, limit, Math.min(limit, MOST_WAITING));
            this.inner = inner;
        }

        @Override
        Consumer<Task<A, B>> job(Member member) {
            BufferWriter<B> writer = crew.newWriter();
            return task -> {
                makeRoom(1);
                FlatMerging.run(crew, member, writer, task.claim, () -> inner.apply(task.input));
                task.finished = true;
            };
        }

        @Override
        void finished(Task<A, B> task) {
            if (!task.finished) {
                deliver(task, null);
            }
        }

        @Override
        void upstreamFailed(Throwable cause) {
            crew.fail(cause);
        }
    }

    /// There are at most `limit` lanes, each either free or in use by a turn. A turn is *pending* until its member
    /// takes its element; until then a newer element can take its place, which saves a fast upstream a thread for
    /// each. The monitor guards the lanes, the turns and their elements.
    private static final class Switching<A, B> extends Boundary<A> {
        private final class Turn {
            final BufferWriter<B> writer = free.isEmpty() ? crew.newWriter() : free.removeFirst();
            final Member member;

            @Nullable
            Claimed<A> pending;

            Turn(Claimed<A> arrival) {
                pending = arrival;
                member = crew.spawn(self -> take(this, self));
            }
        }

        private final Crew<B> crew;
        private final int limit;
        private final ThrowingFunction<A, Node<B>> inner;
        private final LinkedHashSet<Turn> turns = new LinkedHashSet<>();
        private final ArrayDeque<BufferWriter<B>> free = new ArrayDeque<>();
        private boolean cancelled;

        Switching(Crew<B> crew, int limit, ThrowingFunction<A, Node<B>> inner) {
            super(crew.served());
            this.crew = crew;
            this.limit = limit;
            this.inner = inner;
            crew.onCancel(this::cancel);
        }

        @Override
        public boolean accept(A element) {
            Claimed<A> arrival = claimed(element);
            Turn oldest = inTheWay();
            Claimed<A> replaced = oldest == null ? null : replace(oldest, arrival);
            if (replaced != null) {
                return skip(replaced.claim());
            }
            if (oldest != null) {
                oldest.member.cancel();
                run.fiber().join(oldest.member.fiber());
            }
            return begin(arrival) || skip(arrival.claim());
        }

        private synchronized @Nullable Turn inTheWay() {
            return turns.size() == limit ? turns.getFirst() : null;
        }

        /// Returns what was pending, or null if it is too late.
        private synchronized @Nullable Claimed<A> replace(Turn turn, Claimed<A> arrival) {
            Claimed<A> replaced = turn.pending;
            if (replaced != null) {
                turn.pending = arrival;
                turns.addLast(turn);
            }
            return replaced;
        }

        private synchronized boolean begin(Claimed<A> arrival) {
            return !cancelled && turns.add(new Turn(arrival));
        }

        private boolean skip(@Nullable Claim claim) {
            if (claim != null) {
                claim.spoil(null);
            }
            return letGo(claim);
        }

        private void take(Turn turn, Member member) {
            Claimed<A> arrival = takePending(turn);
            if (arrival != null) {
                FlatMerging.run(crew, member, turn.writer, arrival.claim(), () -> inner.apply(arrival.element()));
            }
            synchronized (this) {
                turns.remove(turn);
                free.addLast(turn.writer);
            }
        }

        private synchronized @Nullable Claimed<A> takePending(Turn turn) {
            Claimed<A> arrival = turn.pending;
            turn.pending = null;
            return arrival;
        }

        /// A member may never get as far as its turn, so the consumer gets the pending claims.
        private synchronized void cancel() {
            cancelled = true;
            for (Turn turn : turns) {
                Claimed<A> arrival = takePending(turn);
                if (arrival != null && arrival.claim() != null) {
                    arrival.claim().spoil(null);
                    crew.buffer().force(null, arrival.claim());
                }
            }
        }
    }
}
