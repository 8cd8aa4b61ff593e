package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.MutinyPeer.MUTINY;
import static dev.runnel.bench.sweep.PekkoPeer.PEKKO;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.Row.Trait.PEERLESS;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;

import dev.runnel.Sink;
import dev.runnel.runtime.Pair;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import reactor.core.publisher.Flux;

/// Operators that make groups, on the caller's thread.
final class GroupingRows {
    private GroupingRows() {}

    private static Row inHundreds(Row row) {
        return row.vs(REACTOR, s -> s.buffer(100))
                .vs(RXJAVA, s -> s.buffer(100))
                .vs(JDK, s -> s.gather(Gatherers.windowFixed(100)))
                .vs(MUTINY, s -> s.group().intoLists().of(100));
    }

    /// Holds for each element that would bring its group's weight above `limit`, and so starts the next.
    private static Predicate<Integer> overweight(long limit) {
        long[] weight = {0};
        return x -> {
            boolean over = weight[0] + x % 3 > limit;
            weight[0] = (over ? 0 : weight[0]) + x % 3;
            return over;
        };
    }

    private static Predicate<Integer> keyChanged() {
        int[] key = {0};
        return x -> {
            int before = key[0];
            key[0] = x / 100;
            return key[0] != before;
        };
    }

    static List<Row> all() {
        return List.of(
                inHundreds(row("grouped", s -> s.grouped(100))),
                // Pekko's operator of this name takes a least weight, so its groups differ.
                row("groupedWeighted", s -> s.groupedWeighted(100, x -> x % 3))
                        .vs(REACTOR, s -> Flux.defer(() -> s.bufferUntil(overweight(100), true)))
                        .vs(JDK, s -> s.gather(Jdk.groups(overweight(100), true))),
                row("groupAdjacentBy", s -> s.groupAdjacentBy(x -> x / 100).map(Pair::second))
                        .vs(REACTOR, s -> s.bufferUntilChanged(x -> x / 100))
                        .vs(JDK, s -> s.gather(Jdk.groups(keyChanged(), true)))
                        .vs(PEKKO, s -> s.groupedAdjacentBy(x -> x / 100)),
                row("sliding", s -> s.sliding(3, 1).filter(window -> window.size() == 3))
                        .vs(REACTOR, s -> s.buffer(3, 1).filter(window -> window.size() == 3))
                        .vs(RXJAVA, s -> s.buffer(3, 1).filter(window -> window.size() == 3))
                        .vs(JDK, s -> s.gather(Gatherers.windowSliding(3)).filter(window -> window.size() == 3)),
                row("split", s -> s.split(x -> x % 100 == 99))
                        .vs(REACTOR, s -> s.bufferWhile(x -> x % 100 != 99))
                        .vs(JDK, s -> s.gather(Jdk.groups(x -> x % 100 == 99, false))),
                // No peer's elements travel in chunks, but two can ask for them in batches.
                row("chunks", s -> s.chunks().mapConcat(chunk -> chunk)).with(PEERLESS),
                row("rechunk", s -> s.rechunk(100))
                        .vs(REACTOR, s -> s.limitRate(100, 0))
                        .vs(RXJAVA, s -> s.rebatchRequests(100)),
                inHundreds(row("transduce", s -> s.transduce(Sink.collectAllN(100)))),
                row("peel", s -> s.peel(Sink.head(), (_, rest) -> rest))
                        .vs(REACTOR, s -> s.switchOnFirst((_, all) -> all.skip(1)))
                        .vs(PEKKO, s -> s.prefixAndTail(1).flatMapConcat(peeled -> peeled.second())));
    }
}
