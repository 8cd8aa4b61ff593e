package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Input;
import dev.runnel.runtime.Output;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.internal.check.Check;
import java.io.Serial;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A channel as blocking code. It runs on the executor's thread, where each write drives the steps downstream, unless
/// that executor is pulled.
public final class Body<A, B> extends Node<B> {
    private static final Template RUNNING = new Template(MethodHandles.lookup(), Running.class);

    private final Class<?> key;
    private final ThrowingBiFunction<Input<A>, Output<B>, ? extends @Nullable Object> code;

    /// `callback` is the user's part of `code`.
    public Body(Object callback, ThrowingBiFunction<Input<A>, Output<B>, ? extends @Nullable Object> code) {
        super(true);
        this.key = callback.getClass();
        this.code = code;
    }

    /// A body that only writes, and so needs no executor for its input.
    public static <B> Body<Object, B> writing(Object callback, ThrowingConsumer<? super Output<B>> code) {
        return new Body<>(callback, new Writing<>(code));
    }

    /// This body, unless it would need a thread of its own.
    public Node<B> orIfPulled(Node<B> pullable) {
        return new Node<>() {
            @Override
            Node<B> open(Executor run, Step<B, ?> next) {
                return run.canCatchUp() ? Body.this : pullable;
            }
        };
    }

    @Override
    @Nullable
    Node<?> open(Executor run, Step<B, ?> next) throws Exception {
        if (code instanceof Writing && run.canCatchUp()) {
            return RUNNING.<Source<B>>create(key, code, null).start(run, next);
        }
        return openAfter(Read.input(), run, next);
    }

    @Override
    @Nullable
    Node<?> openAfter(Node<?> upstream, Executor run, Step<B, ?> next) throws Exception {
        if (!run.canCatchUp()) {
            return Detached.node(upstream.pipeTo(this));
        }
        Source<B> running = RUNNING.create(key, code, Cursor.closedWith(run, upstream, next));
        return running.start(run, next);
    }

    private record Writing<B>(ThrowingConsumer<? super Output<B>> code)
            implements ThrowingBiFunction<Input<Object>, Output<B>, @Nullable Object> {
        @Override
        public @Nullable Object apply(Input<Object> in, Output<B> out) throws Exception {
            code.accept(out);
            return null;
        }
    }

    /// Unwinds a body whose executor has begun to unwind. The executor knows why; this only collects what
    /// try-with-resources suppresses on the way.
    static final class Stop extends Error {
        @Serial
        private static final long serialVersionUID = 1;

        Stop() {
            super("downstream wants no more; let this error pass", null, true, false);
        }
    }

    static final class Running<A, B> extends Source<B> implements Input<A>, Output<B> {
        private final ThrowingBiFunction<Input<A>, Output<B>, ? extends @Nullable Object> code;
        private final @Nullable Cursor<A> upstream;

        /// The body's thread while it may read and write, and null before and after.
        private @Nullable Thread active;

        /// Once set, the fiber is masked until the body has returned: its `finally` blocks are releases.
        private @Nullable Stop stop;

        Running(
                ThrowingBiFunction<Input<A>, Output<B>, ? extends @Nullable Object> code,
                @Nullable Cursor<A> upstream) {
            this.code = code;
            this.upstream = upstream;
        }

        @Override
        protected void produce() {
            if (run.halted()) {
                return;
            }
            active = Thread.currentThread();
            try {
                Object done = code.apply(this, this);
                if (stop == null) {
                    run.done = done;
                }
            } catch (Throwable thrown) {
                if (stop == null) {
                    throw Failures.rethrow(thrown);
                }
                if (!(thrown instanceof Stop || thrown.getCause() instanceof Stop)) {
                    run.fiber.notice(thrown);
                    run.addLoss(thrown);
                }
            } finally {
                active = null;
                if (stop != null) {
                    for (Throwable release : stop.getSuppressed()) {
                        run.addLoss(release);
                    }
                    run.fiber.unmask();
                }
            }
        }

        @Override
        public @Nullable A read() {
            enter();
            try {
                return Objects.requireNonNull(upstream).next();
            } catch (Error fatal) {
                throw stopFor(fatal);
            }
        }

        @Override
        public void write(B value) {
            checkActive();
            Check.notNull(value, "the value given to write");
            boolean wanted;
            try {
                wanted = next.accept(value);
            } catch (Error fatal) {
                throw stopFor(fatal);
            }
            leave(wanted);
        }

        @Override
        public void writeAll(Iterable<? extends B> values) {
            enter();
            run.deferOpening(Iterables.of(Check.notNull(values, "values"), "writeAll"), next);
            leave(false);
        }

        @Override
        public void idle() {
            enter();
            run.deferOpening(Nodes.idle(), next);
            leave(false);
        }

        private void enter() {
            checkActive();
            leave(true);
        }

        @SuppressWarnings("ReferenceEquality")
        private void checkActive() {
            if (active != Thread.currentThread()) {
                if (stop != null && run.fiber.isCurrent()) {
                    throw stop;
                }
                throw new IllegalStateException("a body may read and write only on its own thread, until it returns");
            }
        }

        private void leave(boolean caughtUp) {
            if (!(caughtUp || run.catchUp()) || run.halted()) {
                throw stop();
            }
        }

        private Stop stopFor(Error fatal) {
            run.addFailure(fatal);
            return stop();
        }

        private Stop stop() {
            active = null;
            run.fiber.mask();
            stop = new Stop();
            return stop;
        }
    }
}
