package dev.runnel.bench.library;

import java.util.List;

/// Where every measured stream ends. It depends on each element and on their order, and it allocates nothing.
public final class Checksum {
    private long value = 1;

    public void add(long element) {
        value = Long.rotateLeft(value, 7) + element;
    }

    /// Adds an element whose place is free. It is scrambled first, so that errors do not cancel out.
    public void addUnordered(long element) {
        long scrambled = (element + 1) * 0x9E3779B97F4A7C15L;
        value += scrambled ^ (scrambled >>> 32);
    }

    /// Adds a batch and its size, so that its bounds count too.
    public void addAll(List<Integer> batch) {
        add(batch.size());
        for (int i = 0; i < batch.size(); i++) {
            add(batch.get(i));
        }
    }

    public long value() {
        return value;
    }
}
