package dev.runnel.bench.sweep;

import dev.runnel.Stream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/// One public method at work on the numbers from 0, with the same work for each peer that has such a method or an
/// ordinary idiom for it. Pekko and Mutiny are seldom the fastest, so they are left out where they cannot be.
///
/// @param name the method, after `Sink.` for a sink, and then anything that tells its rows apart
/// @param rivals the peers' forms, of which one peer may have several
public record Row(String name, Form runnel, List<Rival<?>> rivals, Set<Trait> traits) {
    /// More elements than any run has.
    static final int MANY = Integer.MAX_VALUE;

    /// A source ignores its input, and makes `size` elements itself.
    public interface Form {
        Stream<?> apply(Stream<Integer> input, int size);
    }

    /// What a row is allowed, or is.
    public enum Trait {
        SOURCE,
        UNORDERED,
        /// It handles its input's failure, or cancels work when that comes.
        RECOVERING,
        /// No peer has anything like it.
        PEERLESS
    }

    static Row row(String name, Function<Stream<Integer>, Stream<?>> runnel) {
        return new Row(name, (input, _) -> runnel.apply(input), List.of(), Set.of());
    }

    static Row source(String name, IntFunction<Stream<?>> runnel) {
        return new Row(name, (_, size) -> runnel.apply(size), List.of(), Set.of(Trait.SOURCE));
    }

    <In, Out> Row vs(Peer<In, Out> peer, Function<In, Out> form) {
        return with(new Rival<>(peer, (size, singly) -> form.apply(singly ? peer.singly(size) : peer.range(size))));
    }

    <Out> Row vsSource(Peer<?, Out> peer, IntFunction<Out> form) {
        return with(new Rival<>(peer, (size, _) -> form.apply(size)));
    }

    private Row with(Rival<?> rival) {
        List<Rival<?>> more = new ArrayList<>(rivals);
        more.add(rival);
        return new Row(name, runnel, List.copyOf(more), traits);
    }

    Row with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Row(name, runnel, rivals, more);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /// The whole table.
    public static List<Row> all() {
        return Stream.of(
                        SourceRows.all(),
                        SingleRows.all(),
                        SequentialRows.all(),
                        GroupingRows.all(),
                        CombiningRows.all(),
                        EndingRows.all(),
                        ConcurrentRows.all(),
                        TimedRows.all(),
                        RunRows.all(),
                        SinkRows.all())
                .mapConcat(rows -> rows)
                .runCollect();
    }

    @Override
    public String toString() {
        return name;
    }
}
