package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Leftovers;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.SinkRun;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/// Sinks made of other sinks.
public final class CombinedSinks {
    private static final Template REMEMBER = new Template(MethodHandles.lookup(), Remember.class);

    private CombinedSinks() {}

    public static <A, B> Node<A> mapInput(Node<B> sink, ThrowingFunction<? super A, ? extends B> function) {
        return Nodes.suspend(() -> {
            Restore<A, B> restore = new Restore<>();
            return REMEMBER.stage(function, restore).pipeTo(sink).via(Stage.<B, A>of(() -> restore));
        });
    }

    public static <A> Stage<A, A> zip(Node<A> left, Node<A> right) {
        return Stage.of(() -> new Both<>(left, right));
    }

    /// The sink as a channel of chunks, which writes all that it is given and does not consume.
    public static <A> Node<Chunk<A>> toChannel(Node<A> sink) {
        return Chunking.onChunks(Leftovers.writingTheRest(sink)).via(Mapping.<Chunk<A>>tap(CombinedSinks::checkIntact));
    }

    private static void checkIntact(Chunk<?> leftovers) {
        leftovers.forEach(Leftovers::intact);
    }

    static final class Remember<A, B> extends Step<A, B> {
        private final ThrowingFunction<A, B> function;
        private final Restore<A, B> restore;

        Remember(ThrowingFunction<A, B> function, Restore<A, B> restore) {
            this.function = function;
            this.restore = restore;
        }

        @Override
        public boolean accept(A element) {
            try {
                B mapped = Check.produced(function.apply(element), "mapInput");
                restore.original = element;
                restore.mapped = mapped;
                return next.accept(mapped);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    /// Turns a leftover back into its original. Only the last element read is remembered.
    static final class Restore<A, B> extends EndingStep<B, A> {
        @Nullable
        A original;

        @Nullable
        B mapped;

        private boolean restorable = true;
        private int leftovers;

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean accept(B leftover) {
            restorable = ++leftovers == 1 && leftover == mapped;
            return true;
        }

        @Override
        protected void end(@Nullable Object done) {
            if (leftovers > 0) {
                next.accept(
                        restorable && original != null
                                ? original
                                : Leftovers.lost("mapInput can give back only the last element that its sink read,"
                                        + " and only unchanged; map the stream instead"));
            }
            stop(done);
        }
    }

    private static final class Both<A> extends EndingStep<A, A> {
        private final Node<A> leftSink;
        private final Node<A> rightSink;

        @SuppressWarnings("NullAway.Init") // start() comes first
        private Side<A> left;

        @SuppressWarnings("NullAway.Init")
        private Side<A> right;

        Both(Node<A> leftSink, Node<A> rightSink) {
            this.leftSink = leftSink;
            this.rightSink = rightSink;
        }

        @Override
        protected boolean start() throws Exception {
            left = new Side<>(new SinkRun<A, @Nullable Object>(this).start(leftSink));
            right = new Side<>(new SinkRun<A, @Nullable Object>(this).start(rightSink));
            return super.start() && wantsMore();
        }

        @Override
        public boolean accept(A element) {
            try {
                boolean leftWantsMore = left.offer(element);
                return right.offer(element) || leftWantsMore || wantsMore();
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected boolean idle() {
            try {
                left.sink.idle();
                right.sink.idle();
                return wantsMore();
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected void end(@Nullable Object done) {
            left.sink.end();
            right.sink.end();
            wantsMore();
        }

        @Override
        protected void upstreamFailed(Exception failure) {
            left.sink.fail(failure);
            right.sink.fail(failure);
            fail(failure);
        }

        /// What is left over is what neither has consumed: the shorter of two tails of the same input.
        private boolean wantsMore() {
            if (!left.sink.isFinished() || !right.sink.isFinished()) {
                return true;
            }
            Side<A> later = left.missed == 0 ? left : right;
            Side<A> earlier = left.missed == 0 ? right : left;
            Chunk<A> leftovers = later.sink.leftovers();
            long limit = earlier.sink.leftovers().size() + earlier.missed;
            thenWrite(Nodes.chunk(leftovers.drop((int) Math.max(0, leftovers.size() - limit))));
            return stop(new Pair<@Nullable Object, @Nullable Object>(left.sink.result(), right.sink.result()));
        }
    }

    private static final class Side<A> {
        final SinkRun<A, @Nullable Object> sink;

        /// How many elements have come since it finished.
        long missed;

        Side(SinkRun<A, @Nullable Object> sink) {
            this.sink = sink;
        }

        boolean offer(A element) {
            if (sink.isFinished()) {
                missed++;
                return false;
            }
            return sink.offer(element);
        }
    }
}
