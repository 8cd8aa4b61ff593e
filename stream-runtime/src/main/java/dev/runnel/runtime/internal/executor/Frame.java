package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// An entry of the executor's stack. The executor pops it, and then makes one of these calls.
public abstract class Frame {
    @Nullable
    Frame below;

    /// Everything above has ended well, with the done value `done`.
    abstract void resume(Executor run, @Nullable Object done) throws Exception;

    /// Something above has failed. To recover, call [Executor#recover].
    void failed(Executor run, Exception failure) throws Exception {
        close(run);
    }

    /// The stack is unwinding past this frame, for a stop or for the executor's failure.
    void close(Executor run) {}

    /// A place on the stack, and nothing more.
    static final class Marker extends Frame {
        @Override
        void resume(Executor run, @Nullable Object done) {}
    }

    /// A frame that only holds something, and lets go of it however the stack comes back.
    abstract static class Holder extends Frame {
        @Override
        final void resume(Executor run, @Nullable Object done) {
            run.done = done;
            close(run);
        }
    }
}
