package dev.runnel.kafka;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/// The offsets of one assignment that have overtaken an earlier one, and wait for it. They are kept as runs without a
/// gap, so one slow record costs no memory however many pass it.
final class EarlyOffsets {
    private static final int MOST_GAPS = 100_000;

    /// The last offset of each run, by the index of its first.
    private final TreeMap<Long, Offset> runs = new TreeMap<>();

    void add(Offset offset) {
        Map.Entry<Long, Offset> before = runs.floorEntry(offset.index);
        if (before != null && before.getValue().index >= offset.index) {
            throw repeated(offset);
        }
        boolean follows = before != null && before.getValue().index == offset.index - 1;
        runs.put(follows ? Objects.requireNonNull(before).getKey() : offset.index, takeRunAfter(offset));
        if (runs.size() > MOST_GAPS) {
            throw new IllegalStateException("the offsets of " + offset.partition() + " have more than " + MOST_GAPS
                    + " gaps. With withOffsetsInAnyOrder() the commit waits for each record's own offset:"
                    + " emit those of the records that you leave out too");
        }
    }

    /// Removes the run that follows `offset` without a gap, and returns its last; or `offset` if there is none.
    Offset takeRunAfter(Offset offset) {
        return runs.isEmpty() ? offset : Objects.requireNonNullElse(runs.remove(offset.index + 1), offset);
    }

    static IllegalStateException repeated(Offset offset) {
        return new IllegalStateException("offset " + offset + " came twice. Emit each offset at most once");
    }
}
