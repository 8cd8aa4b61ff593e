package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Pull;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The ways into the executor from a caller's thread.
public final class Runs {
    private static final Discard<Object> DISCARD = new Discard<>();

    private Runs() {}

    /// Runs `node` to its end, drops its output, and returns its done value.
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <D extends @Nullable Object, X extends Exception> D run(Node<?> node, Class<X> declared) throws X {
        Executor run = new Executor(Fiber.current(), DISCARD);
        run.begin(Node.widen(node), DISCARD);
        run.proceed();
        if (run.failure != null) {
            throw Failures.toCaller(run.failure, declared);
        }
        return DoneValues.<D>cast(run.done);
    }

    public static <A> Pull<A> pull(Node<A> node) {
        return new Puller<>(node);
    }

    public static <A> CloseableIterator<A> iterator(Node<A> node) {
        return new Puller<>(node);
    }

    private static final class Discard<A> extends Outlet<A> {
        Discard() {
            super(null);
        }

        @Override
        public boolean accept(A element) {
            return true;
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            return true;
        }
    }

    private static final class Puller<A> implements Pull<A>, CloseableIterator<A> {
        private final Executor caller = new Executor(Fiber.current(), DISCARD);
        private final Cursor<A> cursor;
        private boolean closed;

        Puller(Node<A> node) {
            cursor = new Cursor<>(caller, node, null);
        }

        @Override
        public Take<A> pull() {
            if (awaitElements()) {
                return new Take.Elements<>(cursor.written.drain());
            }
            if (!closed && cursor.run.failure instanceof Exception failure) {
                return new Take.Failure<>(failure);
            }
            throwIfFailed();
            return new Take.End<>();
        }

        @Override
        public boolean hasNext() {
            if (awaitElements()) {
                return true;
            }
            throwIfFailed();
            return false;
        }

        @Override
        public A next() {
            if (!hasNext()) {
                throw new NoSuchElementException("the stream has ended");
            }
            return Objects.requireNonNull(cursor.written.poll());
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                cursor.written.drain();
                followCaller();
                cursor.abort(caller);
                if (caller.failure != null) {
                    throw Failures.toCaller(caller.failure, RuntimeException.class);
                }
            }
        }

        private boolean awaitElements() {
            while (cursor.written.isEmpty()) {
                if (cursor.written.hasEnded()) {
                    return false;
                }
                followCaller();
                cursor.advance(caller);
            }
            return true;
        }

        private void throwIfFailed() {
            if (!closed && cursor.run.failure != null) {
                throw Failures.toCaller(cursor.run.failure, RuntimeException.class);
            }
        }

        private void followCaller() {
            if (!caller.fiber.isCurrent()) {
                caller.fiber = Fiber.current();
            }
        }
    }
}
