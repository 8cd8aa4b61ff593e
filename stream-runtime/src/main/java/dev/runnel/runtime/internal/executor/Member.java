package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.internal.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/// One fork of a [Crew]. Its fiber is cancelled either *on request*, which is no failure, or by an interrupt from
/// outside, which is one.
public final class Member {
    private final Crew<?> crew;
    private final Fiber fiber;
    private volatile boolean requested;

    Member(Crew<?> crew, Fiber parent, ThrowingConsumer<Member> body) {
        this.crew = crew;
        this.fiber = parent.child(_ -> live(body));
    }

    void start() {
        fiber.start();
    }

    public Fiber fiber() {
        return fiber;
    }

    public void cancel() {
        requested = true;
        fiber.cancel(crew.isContent());
    }

    /// Runs `node` into `outlet`, on this member's thread.
    public <A> Exit<@Nullable Object> run(Node<A> node, Outlet<A> outlet) {
        Executor run = crew.execute(fiber, node, outlet);
        if (run.failure == null) {
            run.halted(); // interrupted code may have ended early, and quietly
        }
        if (run.failure == null) {
            return new Exit.Success<@Nullable Object>(run.done);
        }
        crew.keepLossesOf(run);
        return exit(run.failure);
    }

    /// What it means that code on this member's thread threw `thrown`.
    public Exit<@Nullable Object> judge(Throwable thrown) {
        return exit(Failures.thrownOn(fiber, thrown));
    }

    private Exit<@Nullable Object> exit(Throwable failure) {
        if (!(requested && failure instanceof Cancellation)) {
            return new Exit.Failure<@Nullable Object>(Failures.ofFork(failure));
        }
        for (Throwable release : failure.getSuppressed()) {
            crew.releaseFailed(release);
        }
        return new Exit.Cancelled<@Nullable Object>();
    }

    private void work(ThrowingConsumer<Member> body) {
        try {
            body.accept(this);
        } catch (Exception e) {
            throw Failures.rethrow(e);
        }
    }

    private void live(ThrowingConsumer<Member> body) {
        try {
            if (crew.isCancelled()) {
                cancel();
            }
            crew.tally().adopt(fiber);
            crew.context().execute(() -> work(body));
        } catch (Throwable thrown) {
            crew.failIfFailed(judge(thrown));
        } finally {
            Fiber earlier = crew.leave(this);
            if (earlier != null) {
                fiber.join(earlier);
            }
        }
    }
}
