package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/// Operators that keep or drop one end of a stream.
public final class Slicing {
    private static final Template TAKE = new Template(MethodHandles.lookup(), TakeCount.class);
    private static final Template TAKE_WHILE = new Template(MethodHandles.lookup(), TakeWhile.class);
    private static final Template TAKE_UNTIL = new Template(MethodHandles.lookup(), TakeUntil.class);
    private static final Template DROP = new Template(MethodHandles.lookup(), DropCount.class);
    private static final Template DROP_PREFIX = new Template(MethodHandles.lookup(), DropPrefix.class);
    private static final Template DROP_RIGHT = new Template(MethodHandles.lookup(), DropRight.class);

    private Slicing() {}

    public static <A> Node<A> take(Node<A> node, long count) {
        return count == 0 ? Nodes.empty() : node.via(TAKE.<A, A>plainStage(count));
    }

    public static <A> Stage<A, A> takeWhile(ThrowingPredicate<? super A> predicate) {
        return TAKE_WHILE.stage(predicate);
    }

    public static <A> Stage<A, A> takeUntil(ThrowingPredicate<? super A> predicate) {
        return TAKE_UNTIL.stage(predicate);
    }

    public static <A> Stage<A, A> takeRight(int count) {
        return Stage.of(() -> new TakeRight<>(count));
    }

    public static <A> Stage<A, A> drop(long count) {
        return DROP.plainStage(count);
    }

    public static <A> Stage<A, A> dropWhile(ThrowingPredicate<? super A> predicate) {
        return DROP_PREFIX.stage(predicate, false);
    }

    public static <A> Stage<A, A> dropUntil(ThrowingPredicate<? super A> predicate) {
        return DROP_PREFIX.stage(predicate, true);
    }

    public static <A> Stage<A, A> dropRight(int count) {
        return DROP_RIGHT.plainStage(count);
    }

    static final class TakeCount<A> extends Step<A, A> {
        private long left;

        TakeCount(long count) {
            this.left = count;
        }

        @Override
        public boolean accept(A element) {
            boolean wanted = next.accept(element);
            return --left > 0 ? wanted : stop(null);
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            int count = (int) Math.min(left, chunk.size() - from);
            left -= count;
            boolean wanted = next.acceptAll(chunk.take(from + count), from);
            return left > 0 ? wanted : stop(null);
        }
    }

    static final class TakeWhile<A> extends Step<A, A> {
        private final ThrowingPredicate<A> predicate;

        TakeWhile(ThrowingPredicate<A> predicate) {
            this.predicate = predicate;
        }

        @Override
        public boolean accept(A element) {
            try {
                return predicate.test(element) ? next.accept(element) : stop(null);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class TakeUntil<A> extends Step<A, A> {
        private final ThrowingPredicate<A> predicate;

        TakeUntil(ThrowingPredicate<A> predicate) {
            this.predicate = predicate;
        }

        @Override
        public boolean accept(A element) {
            try {
                boolean last = predicate.test(element);
                boolean wanted = next.accept(element);
                return last ? stop(null) : wanted;
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    private static final class TakeRight<A> extends EndingStep<A, A> {
        private final int count;
        private final ArrayDeque<A> latest = new ArrayDeque<>();

        TakeRight(int count) {
            this.count = count;
        }

        @Override
        public boolean accept(A element) {
            latest.addLast(element);
            if (latest.size() > count) {
                latest.removeFirst();
            }
            return true;
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            chunk.drop(Math.max(from, chunk.size() - count)).forEach(this::accept);
            return true;
        }

        @Override
        protected void end(@Nullable Object done) {
            thenWrite(Nodes.chunk(Chunk.copyOf(latest)));
        }
    }

    static final class DropCount<A> extends Step<A, A> {
        private long left;

        DropCount(long count) {
            this.left = count;
        }

        @Override
        public boolean accept(A element) {
            if (left == 0) {
                return next.accept(element);
            }
            left--;
            return true;
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            int count = (int) Math.min(left, chunk.size() - from);
            left -= count;
            return from + count == chunk.size() || next.acceptAll(chunk, from + count);
        }
    }

    /// `dropWhile` stops dropping at a false and keeps that element; `dropUntil` at a true, and drops it.
    static final class DropPrefix<A> extends Step<A, A> {
        private final ThrowingPredicate<A> predicate;
        private final boolean until;
        private boolean passing;

        DropPrefix(ThrowingPredicate<A> predicate, boolean until) {
            this.predicate = predicate;
            this.until = until;
        }

        @Override
        public boolean accept(A element) {
            if (!passing) {
                try {
                    passing = predicate.test(element) == until;
                } catch (Exception e) {
                    return fail(e);
                }
                if (!passing || until) {
                    return true;
                }
            }
            return next.accept(element);
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            return passing ? next.acceptAll(chunk, from) : super.acceptAll(chunk, from);
        }
    }

    static final class DropRight<A> extends Step<A, A> {
        private final int count;
        private final ArrayDeque<A> latest = new ArrayDeque<>();

        DropRight(int count) {
            this.count = count;
        }

        @Override
        public boolean accept(A element) {
            latest.addLast(element);
            return latest.size() <= count || next.accept(latest.removeFirst());
        }
    }
}
