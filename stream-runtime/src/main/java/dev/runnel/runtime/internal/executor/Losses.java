package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Causes;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;

/// The work that an executor, and all that work for it, have lost: a release has thrown, or a tapped sink was undone.
/// The failure behind a *loss*, unlike another, matters even to a consumer that has left.
///
/// A loss is noted at once in every executor downstream. So it is known there whichever way the failure takes, and
/// nobody who passes a failure on has to mark it. Each executor's monitor guards its record.
final class Losses {
    /// Weak, since a run may handle any number of them.
    private final Set<Throwable> failures = Collections.newSetFromMap(new WeakHashMap<>());

    /// A cancellation does not say what it is for, so after this any failure may be the reason.
    private boolean workCancelled;

    private Losses() {}

    static void note(Executor run, Throwable failure) {
        fromHereDown(run, losses -> losses.failures.add(Failures.revealed(failure)));
    }

    static void noteCancelledWork(Executor run) {
        fromHereDown(run, losses -> losses.workCancelled = true);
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

    static boolean mayBeDueTo(Executor run, Throwable failure) {
        return isWorkCancelled(run) || isNoted(run, failure);
    }

    /// What has to be reported of the ending of `run`, even if nobody wants that.
    static List<Throwable> inEndingOf(Executor run) {
        return switch (run.failure) {
            case null -> List.of();
            case Cancellation cancellation -> List.of(cancellation.getSuppressed());
            case Throwable failure -> mayBeDueTo(run, failure) ? List.of(failure) : List.of();
        };
    }

    private static void fromHereDown(Executor first, Consumer<Losses> change) {
        for (Executor run = first; run != null; run = run.outlet.consumer) {
            synchronized (run) {
                Losses losses = run.losses != null ? run.losses : new Losses();
                change.accept(losses);
                run.losses = losses;
            }
        }
    }
}
