package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Page;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/// Law 1: callbacks run one element at a time, in order, and only on demand.
class DemandTest extends Logged {
    private final Stream<Integer> mapped = Stream.range(0, 10_000).tap(x -> log("f" + x));

    @Test
    void takeCallsUpstreamOnlyForWhatItTakes() {
        List<UnaryOperator<Stream<Integer>>> between = List.of(
                s -> s,
                s -> s.concat(mapped),
                s -> s.flatMap(Stream::of),
                s -> Stream.of(0).flatMap(_ -> s),
                s -> s.catchAll(_ -> mapped),
                s -> s.zipWith(Stream.range(0, 10_000), (x, _) -> x),
                s -> Stream.range(0, 10_000).zipWith(s, (_, x) -> x),
                s -> s.mapChunks(chunk -> chunk),
                s -> Stream.fromChannel(s.toChannel()));
        between.forEach(operator -> assertRuns(operator.apply(mapped).take(3), "f0 0 f1 1 f2 2"));
    }

    @Test
    void aReaderOfOneElementCausesOneCall() {
        assertThat(mapped.run(Sink.head())).contains(0);
        assertThat(mapped.via(Pipeline.<Integer, Integer>fromFunction(s -> s.take(1)))
                        .runCollect())
                .containsExactly(0);
        assertThat(mapped.toChannel().pipeTo(Channel.read()).run()).contains(Chunk.of(0));
        assertThat(mapped.toChannel()
                        .pipeTo(Channel.<Chunk<Integer>, Void, Chunk<Integer>>of((in, _) -> in.read()))
                        .run())
                .containsExactly(0);
        assertLog("f0 f0 f0 f0");
    }

    @Test
    void eachElementGoesAllTheWayBeforeTheNext() {
        Stream.of(1, 2)
                .tap(x -> log("a" + x))
                .flatMap(x -> Stream.of(x).tap(y -> log("b" + y)))
                .runForEach(x -> log("c" + x));
        assertLog("a1 b1 c1 a2 b2 c2");
    }

    @Test
    void takeEndsWithoutAskingForMore() {
        assertRuns(Stream.of(1, 2, 3).concat(Stream.never()).take(3), "1 2 3");
        assertRuns(res(1).take(0), "");
        assertThat(res(1).run(Sink.take(0))).isEmpty();
        assertLog("");
    }

    @Test
    void anInnerTakeDoesNotSwallowAnOuterStop() {
        assertRuns(Stream.range(0, 5).flatMap(_ -> mapped.take(2)).take(3), "f0 0 f1 1 f0 0");
    }

    @Test
    void rechunkReadsAheadAsFarAsItSays() {
        assertRuns(mapped.rechunk(3).take(1), "f0 f1 f2 0");
    }

    @Test
    void aPageIsFetchedWhenTheLastIsUsedUp() {
        assertRuns(
                Stream.paginate(0, n -> Page.of(List.of(log("page" + n).length(), n), n + 1))
                        .take(4),
                "page0 5 0 page1 5 1");
    }

    @Test
    void iterablesAreAskedForOneElementAtATime() {
        Iterable<Integer> endless =
                () -> java.util.stream.Stream.iterate(0, x -> log(x + 1)).iterator();
        assertRuns(Stream.fromIterable(endless).take(2), "0 1 1");
        assertRuns(Stream.of(0).mapConcat(_ -> endless).take(2), "0 1 1");
    }

    @Test
    void aViewOfAListThatComputesItsElementsIsNotReadAhead() {
        class Computed extends AbstractList<Integer> implements RandomAccess {
            @Override
            public Integer get(int index) {
                return log(index);
            }

            @Override
            public int size() {
                return 3;
            }
        }
        for (List<Integer> list :
                List.of(new Computed(), new Computed().subList(0, 2), Collections.unmodifiableList(new Computed()))) {
            assertRuns(Stream.fromIterable(list).take(1), "0 0");
        }
    }

    @Test
    void aListThatIteratesASnapshotMayChangeMeanwhile() {
        List<Integer> list = new CopyOnWriteArrayList<>(List.of(1, 2));
        assertThat(Stream.fromIterable(list).tap(list::add).runCollect()).containsExactly(1, 2);
    }

    @Test
    void aJdkStreamIsReadOnDemandThroughItsFlatMap() {
        Stream<Integer> endless = Stream.fromJavaStream(() ->
                java.util.stream.Stream.of(0).flatMap(_ -> java.util.stream.Stream.iterate(0, x -> x + 1)));
        assertThat(endless.take(2).runCollect()).containsExactly(0, 1);
    }

    @Test
    void buildingAStreamRunsNothingAndEachRunStartsAfresh() {
        Stream<Integer> sums = Stream.fromCallable(() -> log(1))
                .prepend(List.of(2))
                .scan(0, Integer::sum)
                .distinct();
        assertLog("");
        assertThat(List.of(sums.runLast(), sums.runLast())).containsExactly(Optional.of(3), Optional.of(3));
        assertLog("1 1");
    }
}
