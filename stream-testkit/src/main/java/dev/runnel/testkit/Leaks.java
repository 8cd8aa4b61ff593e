package dev.runnel.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// The scopes that are open, each with the place where it was opened.
final class Leaks {
    private final Set<Throwable> open = ConcurrentHashMap.newKeySet();

    /// Returns what to run when it closes.
    Runnable opened() {
        Throwable place = new Throwable();
        open.add(place);
        return () -> open.remove(place);
    }

    /// A description of each of `forks`, and of each open scope.
    List<String> describe(List<Thread> forks) {
        List<String> leaked = new ArrayList<>();
        forks.forEach(fork -> leaked.add(Stacks.describe("a fork is still running", fork.getStackTrace())));
        open.forEach(place -> leaked.add(Stacks.describe("a resource is still open, acquired", place.getStackTrace())));
        return leaked;
    }
}
