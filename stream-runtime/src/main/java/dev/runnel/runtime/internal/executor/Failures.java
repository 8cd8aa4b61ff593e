package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.internal.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/// How failures are combined, and how they are shown to users.
public final class Failures {
    private Failures() {}

    /// Returns the failure that counts: the first, with `later` suppressed in it.
    @SuppressWarnings("ReferenceEquality")
    public static Throwable combine(@Nullable Throwable first, Throwable later) {
        if (first == null) {
            return later;
        }
        if (revealed(first) != revealed(later)) {
            revealed(first).addSuppressed(revealed(later));
        }
        return first;
    }

    static Exit<@Nullable Void> exit(@Nullable Throwable failure) {
        if (failure == null) {
            return new Exit.Success<@Nullable Void>(null);
        }
        return failure instanceof Cancellation
                ? new Exit.Cancelled<@Nullable Void>()
                : new Exit.Failure<@Nullable Void>(revealed(failure));
    }

    /// Throws what a run that ended with `failure` throws to its caller.
    static <X extends Exception> RuntimeException toCaller(Throwable failure, Class<X> declared) throws X {
        if (failure instanceof Cancellation cancellation) {
            Thread.currentThread().interrupt();
            throw withSuppressedOf(cancellation, new StreamInterruptedException(cancellation.getCause()));
        }
        if (declared.isInstance(failure)) {
            throw declared.cast(failure);
        }
        throw rethrow(
                failure instanceof RuntimeException || failure instanceof Error
                        ? failure
                        : new StreamException(failure));
    }

    /// What it means that code on the thread of `fiber` threw `thrown`.
    static Throwable thrownOn(Fiber fiber, Throwable thrown) {
        return (fiber.isStoppedBy(thrown) && thrown instanceof Exception) ? new Cancellation(thrown) : thrown;
    }

    /// What the failure of a fork means to a parent that did not cancel it.
    static Throwable ofFork(Throwable failure) {
        if (!(failure instanceof Cancellation cancellation)) {
            return failure;
        }
        // As a cause, the fork's interrupt would be taken for the parent's.
        Exception interrupted = new StreamInterruptedException(null);
        if (cancellation.getCause() != null) {
            interrupted.addSuppressed(cancellation.getCause());
        }
        return withSuppressedOf(cancellation, interrupted);
    }

    /// A cancellation is no failure, unless it made a release throw.
    static @Nullable Throwable apartFromCancellation(@Nullable Throwable ending) {
        return ending instanceof Cancellation cancellation ? cancellation.releaseFailure() : ending;
    }

    /// Throws `failure` as it is, checked or not.
    public static RuntimeException rethrow(Throwable failure) {
        throw Failures.<RuntimeException>unchecked(failure);
    }

    @SuppressWarnings("unchecked")
    private static <X extends Throwable> RuntimeException unchecked(Throwable failure) throws X {
        throw (X) failure;
    }

    private static <X extends Exception> X withSuppressedOf(Cancellation cancellation, X exception) {
        for (Throwable release : cancellation.getSuppressed()) {
            exception.addSuppressed(release);
        }
        return exception;
    }

    static Throwable revealed(Throwable failure) {
        return failure instanceof Bypass bypass ? bypass.failure : failure;
    }
}
