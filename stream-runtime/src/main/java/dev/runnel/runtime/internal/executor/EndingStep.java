package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// A step that hears of upstream's ending, for which it takes a place on the stack.
public abstract class EndingStep<A, B> extends Step<A, B> {
    @Override
    protected boolean start() throws Exception {
        run.push(this);
        return true;
    }

    /// Upstream has ended with `done`. This step ends with null, unless it calls [#endWith].
    protected abstract void end(@Nullable Object done) throws Exception;

    /// Upstream has failed with an exception. Unless this calls [#fail], the step has recovered.
    protected void upstreamFailed(Exception failure) throws Exception {
        fail(failure);
    }

    /// Sets the done value, from an [#end] that has emitted nothing.
    protected final void endWith(@Nullable Object done) {
        run.done = done;
    }

    /// Ends with `done` when downstream wants more. Unlike [#stop] it cuts nothing short, so upstream must have
    /// ended.
    protected final boolean thenEndWith(@Nullable Object done) {
        run.deferOpening(Nodes.succeed(done), next);
        return false;
    }

    @Override
    final void resume(Executor run, @Nullable Object done) {
        try {
            end(done);
        } catch (Exception e) {
            fail(e);
        }
    }

    @Override
    final void failed(Executor run, Exception failure) {
        run.recover();
        try {
            upstreamFailed(failure);
        } catch (Exception e) {
            Failures.combine(failure, e);
            fail(failure);
        }
    }
}
