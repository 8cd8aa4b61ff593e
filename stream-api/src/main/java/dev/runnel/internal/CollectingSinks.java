package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.SinkStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Sinks that keep, count or skip elements.
public final class CollectingSinks {
    private static final Template COLLECT_WHILE = new Template(MethodHandles.lookup(), CollectWhile.class);

    private CollectingSinks() {}

    public static <A> Stage<A, A> collectAll() {
        return collectAllN(Long.MAX_VALUE);
    }

    public static <A> Stage<A, A> collectAllN(long count) {
        return Stage.of(() -> new Collect<>(count));
    }

    public static <A> Stage<A, A> collectAllWhile(ThrowingPredicate<? super A> predicate) {
        return COLLECT_WHILE.stage(predicate);
    }

    public static <A> Stage<A, A> head() {
        return Stage.of(Head::new);
    }

    public static <A> Stage<A, A> last() {
        return Stage.of(Last::new);
    }

    public static <A> Stage<A, A> count() {
        return Stage.of(Count::new);
    }

    public static <A> Stage<A, A> drop(long count) {
        return Stage.of(() -> new Drop<>(count));
    }

    /// Ends with a pair of all that was written and the done value.
    public static <A> Stage<A, A> collectWithDone() {
        return Stage.of(() -> new EndingStep<>() {
            private final Pile<A> all = new Pile<>();

            @Override
            public boolean accept(A element) {
                all.add(element);
                return true;
            }

            @Override
            protected void end(@Nullable Object done) {
                endWith(new Pair<Chunk<A>, @Nullable Object>(all.joined(), done));
            }
        });
    }

    private static final class Collect<A> extends SinkStep<A, Chunk<A>> {
        private final long count;
        private final Pile<A> all = new Pile<>();

        Collect(long count) {
            this.count = count;
        }

        @Override
        protected boolean startsFinished() {
            return count == 0;
        }

        @Override
        public boolean accept(A element) {
            all.add(element);
            return all.size() < count || finish();
        }

        @Override
        protected long appetite() {
            return count - all.size();
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            all.addAll(chunk.subList(from, from + (int) Math.min(count - all.size(), chunk.size() - from)));
            return all.size() < count || finish();
        }

        @Override
        protected Chunk<A> result() {
            return all.joined();
        }
    }

    static final class CollectWhile<A> extends SinkStep<A, Chunk<A>> {
        private final ThrowingPredicate<A> predicate;
        private final Pile<A> all = new Pile<>();

        CollectWhile(ThrowingPredicate<A> predicate) {
            this.predicate = predicate;
        }

        @Override
        public boolean accept(A element) {
            try {
                if (!predicate.test(element)) {
                    return finishBefore(element);
                }
                all.add(element);
                return true;
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected Chunk<A> result() {
            return all.joined();
        }
    }

    private static final class Head<A> extends SinkStep<A, Optional<A>> {
        private @Nullable A head;

        @Override
        public boolean accept(A element) {
            head = element;
            return finish();
        }

        @Override
        protected Optional<A> result() {
            return Optional.ofNullable(head);
        }
    }

    private static final class Last<A> extends SinkStep<A, Optional<A>> {
        private @Nullable A last;

        @Override
        public boolean accept(A element) {
            last = element;
            return true;
        }

        @Override
        protected long appetite() {
            return Long.MAX_VALUE;
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            return accept(chunk.getLast());
        }

        @Override
        protected Optional<A> result() {
            return Optional.ofNullable(last);
        }
    }

    private static final class Count<A> extends SinkStep<A, Long> {
        private long count;

        @Override
        public boolean accept(A element) {
            count++;
            return true;
        }

        @Override
        protected long appetite() {
            return Long.MAX_VALUE;
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            count += chunk.size() - from;
            return true;
        }

        @Override
        protected Long result() {
            return count;
        }
    }

    private static final class Drop<A> extends SinkStep<A, @Nullable Void> {
        private long left;

        Drop(long count) {
            this.left = count;
        }

        @Override
        protected boolean startsFinished() {
            return left == 0;
        }

        @Override
        public boolean accept(A element) {
            return --left > 0 || finish();
        }

        @Override
        protected long appetite() {
            return left;
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            left -= chunk.size() - from;
            return left > 0 || finish();
        }

        @Override
        protected @Nullable Void result() {
            return null;
        }
    }
}
