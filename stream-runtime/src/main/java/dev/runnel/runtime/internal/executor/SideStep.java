package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// A step that is pushed one stream and pulls a second.
public abstract class SideStep<A, S, B> extends EndingStep<A, B> {
    private final Node<S> sideNode;

    @SuppressWarnings("NullAway.Init")
    private Cursor<S> side;

    private boolean sideOpened;

    protected SideStep(Node<S> side) {
        this.sideNode = side;
    }

    @Override
    protected final boolean start() throws Exception {
        side = Cursor.closedWith(run, sideNode, next);
        return super.start();
    }

    /// The next element of the second stream, or null at its end.
    protected final @Nullable S pullSide() throws Exception {
        if (!sideOpened) {
            sideOpened = true;
            run.push(new SideFirst(this));
        }
        return side.next();
    }

    /// What is left of the second stream.
    protected final Node<S> restOfSide() {
        return Read.from(side.written);
    }

    /// The second stream opens after the first, so when both are closed it goes first. This frame lies above what the
    /// first stream had opened by then.
    private static final class SideFirst extends Frame {
        private final SideStep<?, ?, ?> step;

        SideFirst(SideStep<?, ?, ?> step) {
            this.step = step;
        }

        @Override
        void resume(Executor run, @Nullable Object done) {
            run.done = done;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        void close(Executor run) {
            Frame limit = run.closingTo != null || run.failure instanceof Exception ? run.closingTo : Executor.BOTTOM;
            for (Frame frame = run.top; limit != null && frame != null && frame != limit; frame = frame.below) {
                if (frame == step) {
                    step.side.abort(run);
                    return;
                }
            }
        }
    }
}
