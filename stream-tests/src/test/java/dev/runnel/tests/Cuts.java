package dev.runnel.tests;

import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import java.util.ArrayList;
import java.util.List;

/// The ways to cut a list into chunks.
final class Cuts {
    private Cuts() {}

    /// Every cutting into chunks that have elements, and one more with an empty chunk in every gap.
    static <A> List<List<List<A>>> of(List<A> elements) {
        List<List<List<A>>> cuttings = new ArrayList<>();
        for (int borders = 0; borders < 1 << Math.max(0, elements.size() - 1); borders++) {
            List<List<A>> parts = new ArrayList<>();
            for (int from = 0, until = 1; until <= elements.size(); until++) {
                if (until == elements.size() || (borders >> (until - 1) & 1) == 1) {
                    parts.add(elements.subList(from, until));
                    from = until;
                }
            }
            cuttings.add(parts);
        }
        List<List<A>> gappy = new ArrayList<>(List.of(List.of()));
        elements.forEach(element -> gappy.addAll(List.of(List.of(element), List.of())));
        return appended(cuttings, gappy);
    }

    @SuppressWarnings("unchecked")
    static <A> Stream<A> stream(List<? extends List<? extends A>> parts) {
        return Stream.fromChunks((Chunk<A>[]) parts.stream().map(Chunk::copyOf).toArray(Chunk<?>[]::new));
    }

    static <A> List<A> appended(List<? extends A> list, A last) {
        List<A> longer = new ArrayList<>(list);
        longer.add(last);
        return longer;
    }
}
