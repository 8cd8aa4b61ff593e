package dev.runnel.runtime.internal.watch;

import dev.runnel.runtime.Snapshot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A part of a running stream that can be looked at from outside. Places form a tree, with the consumer at its root.
/// A run has them only if it was forked, or upstream of a name. The monitor guards `upstream`.
public abstract class Place {
    /// Recursive streams can nest without bound.
    private static final int DEEPEST = 100;

    final String operator;
    final Tally tally;
    private final @Nullable Place downstream;
    private final Set<Place> upstream = new LinkedHashSet<>();

    Place(@Nullable Place downstream, String operator, Tally tally) {
        this.downstream = downstream;
        this.operator = operator;
        this.tally = tally;
    }

    public static Tally tallyOf(@Nullable Place place) {
        return place == null ? Tally.UNNAMED : place.tally;
    }

    public void open() {
        if (downstream != null) {
            downstream.show(this);
        }
    }

    public void close() {
        if (downstream != null) {
            downstream.hide(this);
        }
    }

    /// Has snapshots show `feeding` upstream of this place.
    public final synchronized void show(Place feeding) {
        upstream.add(feeding);
    }

    public final synchronized void hide(Place feeding) {
        upstream.remove(feeding);
    }

    public final Snapshot snapshot() {
        return snapshot(0);
    }

    private Snapshot snapshot(int depth) {
        return describe(upstream().stream()
                .filter(_ -> depth < DEEPEST)
                .map(place -> place.snapshot(depth + 1))
                .toList());
    }

    final synchronized List<Place> upstream() {
        return List.copyOf(upstream);
    }

    abstract Snapshot describe(List<Snapshot> feeding);
}
