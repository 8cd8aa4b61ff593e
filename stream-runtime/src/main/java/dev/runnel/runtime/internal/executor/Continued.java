package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.function.ThrowingFunction;
import org.jspecify.annotations.Nullable;

/// A node, and what follows its success or its failure. The follower replaces it on the stack.
final class Continued<A, D extends @Nullable Object> extends Node<A> {
    private final Node<A> first;
    private final @Nullable ThrowingFunction<D, Node<A>> onDone;
    private final @Nullable ThrowingFunction<Exception, Node<A>> onFailure;

    Continued(
            Node<A> first,
            @Nullable ThrowingFunction<D, Node<A>> onDone,
            @Nullable ThrowingFunction<Exception, Node<A>> onFailure) {
        super(first.pullsInput);
        this.first = first;
        this.onDone = onDone;
        this.onFailure = onFailure;
    }

    @Override
    Node<A> open(Executor run, Step<A, ?> next) {
        run.push(new Continuation<>(onDone, onFailure, next));
        return first;
    }

    private static final class Continuation<A, D extends @Nullable Object> extends Frame {
        private final @Nullable ThrowingFunction<D, Node<A>> onDone;
        private final @Nullable ThrowingFunction<Exception, Node<A>> onFailure;
        private final Step<A, ?> next;

        Continuation(
                @Nullable ThrowingFunction<D, Node<A>> onDone,
                @Nullable ThrowingFunction<Exception, Node<A>> onFailure,
                Step<A, ?> next) {
            this.onDone = onDone;
            this.onFailure = onFailure;
            this.next = next;
        }

        @Override
        void resume(Executor run, @Nullable Object done) throws Exception {
            if (onDone == null) {
                run.done = done;
            } else {
                run.open(onDone.apply(DoneValues.<D>cast(done)), next);
            }
        }

        @Override
        void failed(Executor run, Exception failure) throws Exception {
            if (onFailure != null) {
                run.recover();
                run.open(onFailure.apply(failure), next);
            }
        }
    }
}
