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
import java.util.ArrayList;
import java.util.List;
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
        private final List<Node<A>> sinks;
        private final List<SinkRun<A, @Nullable Object>> runs = new ArrayList<>(2);

        /// For each sink, how many elements have come since it finished.
        private final long[] missed = new long[2];

        Both(Node<A> left, Node<A> right) {
            this.sinks = List.of(left, right);
        }

        @Override
        protected boolean start() throws Exception {
            sinks.forEach(sink -> runs.add(new SinkRun<A, @Nullable Object>(this).start(sink)));
            return super.start() && wantsMore();
        }

        @Override
        public boolean accept(A element) {
            try {
                for (int i = 0; i < missed.length; i++) {
                    if (runs.get(i).isFinished()) {
                        missed[i]++;
                    } else {
                        runs.get(i).offer(element);
                    }
                }
                return wantsMore();
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected boolean idle() {
            try {
                runs.forEach(SinkRun::idle);
                return wantsMore();
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected void end(@Nullable Object done) {
            runs.forEach(SinkRun::end);
            wantsMore();
        }

        @Override
        protected void upstreamFailed(Exception failure) {
            runs.forEach(sink -> sink.fail(failure));
            fail(failure);
        }

        /// What is left over is what neither has consumed: the shorter of two tails of the same input.
        private boolean wantsMore() {
            if (!runs.get(0).isFinished() || !runs.get(1).isFinished()) {
                return true;
            }
            int later = missed[0] == 0 ? 0 : 1;
            Chunk<A> leftovers = runs.get(later).leftovers();
            long limit = runs.get(1 - later).leftovers().size() + missed[1 - later];
            thenWrite(Nodes.chunk(leftovers.drop((int) Math.max(0, leftovers.size() - limit))));
            return stop(new Pair<@Nullable Object, @Nullable Object>(
                    runs.get(0).result(), runs.get(1).result()));
        }
    }
}
