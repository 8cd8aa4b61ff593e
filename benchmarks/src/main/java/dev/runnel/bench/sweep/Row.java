package dev.runnel.bench.sweep;

import dev.runnel.Stream;
import io.reactivex.rxjava3.core.Flowable;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/// One public method at work on the numbers from 0, with the same work for each peer that has such a method.
///
/// @param name the method, after `Sink.` for a sink, and then anything that tells its rows apart
public record Row(
        String name,
        Form<Stream<Integer>, Stream<?>> runnel,
        @Nullable Form<Flux<Integer>, Flux<?>> reactor,
        @Nullable Form<Flowable<Integer>, Flowable<?>> rxjava,
        Set<Trait> traits) {
    /// A source ignores its input, and makes `size` elements itself.
    public interface Form<In, Out> {
        Out apply(In input, int size);
    }

    /// What a row is allowed, or is.
    public enum Trait {
        SOURCE,
        UNORDERED,
        /// It handles its input's failure, or cancels work when that comes.
        RECOVERING
    }

    static Row row(String name, Function<Stream<Integer>, Stream<?>> runnel) {
        return row(name, runnel, null, null);
    }

    static Row row(
            String name,
            Function<Stream<Integer>, Stream<?>> runnel,
            @Nullable Function<Flux<Integer>, Flux<?>> reactor,
            @Nullable Function<Flowable<Integer>, Flowable<?>> rxjava) {
        return new Row(
                name,
                (input, _) -> runnel.apply(input),
                reactor == null ? null : (input, _) -> reactor.apply(input),
                rxjava == null ? null : (input, _) -> rxjava.apply(input),
                Set.of());
    }

    static Row source(
            String name,
            IntFunction<Stream<?>> runnel,
            @Nullable IntFunction<Flux<?>> reactor,
            @Nullable IntFunction<Flowable<?>> rxjava) {
        return new Row(
                name,
                (_, size) -> runnel.apply(size),
                reactor == null ? null : (_, size) -> reactor.apply(size),
                rxjava == null ? null : (_, size) -> rxjava.apply(size),
                Set.of(Trait.SOURCE));
    }

    Row with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Row(name, runnel, reactor, rxjava, more);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /// The whole table.
    public static List<Row> all() {
        return Stream.of(SourceRows.all(), SequentialRows.all(), ConcurrentRows.all(), SinkRows.all())
                .mapConcat(rows -> rows)
                .runCollect();
    }

    @Override
    public String toString() {
        return name;
    }
}
