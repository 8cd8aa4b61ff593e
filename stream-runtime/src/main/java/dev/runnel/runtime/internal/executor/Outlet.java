package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// The last step of an executor: its link to whoever runs it.
public abstract class Outlet<A> extends Step<A, A> implements Binding {
    /// The step of another executor that this one works for, and shares its input with.
    private final @Nullable Step<?, ?> served;

    protected Outlet(@Nullable Step<?, ?> served) {
        this.served = served;
        this.key = getClass();
    }

    @Override
    public Inbox<?> inbox() {
        return served == null ? Inbox.ended() : served.input();
    }

    /// A reader has found pushed input empty. Returns true after waiting for more, or false if the executor must
    /// suspend instead.
    boolean awaitInput() throws InterruptedException {
        throw new IllegalStateException("this channel cannot wait for its input here");
    }
}
