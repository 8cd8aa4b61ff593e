package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import java.util.ArrayList;
import java.util.List;

/// Gathers any number of elements in small arrays, and joins those at the end. A large array lives in the old
/// generation, where storing each new element costs several times as much.
final class Pile<A> {
    private final List<Chunk<A>> full = new ArrayList<>();
    private final Chunk.Builder<A> open = Chunk.builder();
    private long inFull;

    void add(A element) {
        open.add(element);
        closeIfFull();
    }

    void addAll(Chunk<A> elements) {
        open.addAll(elements);
        closeIfFull();
    }

    long size() {
        return inFull + open.size();
    }

    Chunk<A> joined() {
        if (full.isEmpty()) {
            return open.build();
        }
        full.add(open.build());
        return Chunk.concat(full);
    }

    private void closeIfFull() {
        if (open.size() >= Chunk.DEFAULT_SIZE) {
            inFull += open.size();
            full.add(open.build());
        }
    }
}
