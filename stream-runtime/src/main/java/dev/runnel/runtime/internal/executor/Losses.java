package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Causes;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The work that an executor, and all that work for it, have lost: a release has thrown, or a tapped sink was undone.
/// The failure behind a *loss*, unlike another, matters even to a consumer that has left.
///
/// A loss is noted at once in every executor downstream in the same run, so nobody who passes its failure on has to
/// mark that. A cancellation does not say what it is for: whoever has cancelled a fork notes its own reason. Each
/// executor's monitor guards its record.
public final class Losses {
    /// Weak, since a run may handle any number of them.
    private final Set<Throwable> failures = Collections.newSetFromMap(new WeakHashMap<>());

    private boolean workCancelled;

    private Losses() {}

    /// Does nothing unless there is a `failure`.
    static void note(Executor first, @Nullable Throwable failure) {
        for (Executor run = first; run != null && failure != null; run = run.outlet.consumer) {
            change(run, losses -> losses.failures.add(Failures.revealed(failure)));
        }
    }

    /// It concerns only those that are cancelled themselves. The others go on, and may handle the reason.
    static void noteCancelledWork(Executor first) {
        for (Executor run = first; run != null; run = run.outlet.consumer) {
            if (run.fiber.isDoomed()) {
                change(run, losses -> losses.workCancelled = true);
            }
        }
    }

    /// Runs `release` for `owner`, on any fiber, and notes the outcome if it throws.
    static @Nullable Throwable release(
            Executor owner, Lease.Release release, Fiber fiber, @Nullable Throwable failure) {
        int before = countUnnoted(owner, failure);
        Throwable outcome = release.run(fiber, failure);
        if (countUnnoted(owner, outcome) > before) {
            note(owner, outcome);
        }
        return outcome;
    }

    /// A release that throws while the run is failing shows only in what that failure suppresses.
    private static int countUnnoted(Executor run, @Nullable Throwable failure) {
        return (failure == null || failure instanceof Cancellation || isNoted(run, failure))
                ? 0
                : 1 + Failures.revealed(failure).getSuppressed().length;
    }

    /// Returns `replacement`, which is a loss if `failure` is one.
    public static Exception replace(Executor run, Exception failure, Exception replacement) {
        if (isNoted(run, failure)) {
            note(run, replacement);
        }
        return replacement;
    }

    static boolean endedInCancelledWork(Executor fork) {
        return fork.failure instanceof Cancellation && isWorkCancelled(fork);
    }

    /// For a `reader` that `run` works for only by way of a queue.
    static void passOn(Executor run, Executor reader) {
        List<Throwable> failures;
        synchronized (run) {
            failures = run.losses == null ? List.of() : List.copyOf(run.losses.failures);
        }
        failures.forEach(failure -> note(reader, failure));
        if (isWorkCancelled(run)) {
            noteCancelledWork(reader);
        }
    }

    static boolean isWorkCancelled(Executor run) {
        Losses losses = run.losses;
        if (losses == null) {
            return false;
        }
        synchronized (run) {
            return losses.workCancelled;
        }
    }

    /// Whether `failure`, or one that it wraps, is known to have lost work.
    static boolean isNoted(Executor run, Throwable failure) {
        synchronized (run) {
            Losses losses = run.losses;
            return losses != null && Causes.of(failure).anyMatch(losses.failures::contains);
        }
    }

    /// What has to be reported of the ending of `run`, even if nobody wants that.
    static List<Throwable> inEndingOf(Executor run) {
        return switch (run.failure) {
            case null -> List.of();
            case Cancellation cancellation -> List.of(cancellation.getSuppressed());
            case Throwable failure -> isNoted(run, failure) ? List.of(failure) : List.of();
        };
    }

    private static void change(Executor run, Consumer<Losses> change) {
        synchronized (run) {
            Losses losses = run.losses != null ? run.losses : new Losses();
            change.accept(losses);
            run.losses = losses;
        }
    }
}
