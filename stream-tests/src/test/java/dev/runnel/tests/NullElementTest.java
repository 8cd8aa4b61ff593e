package dev.runnel.tests;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.Pair;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Gatherer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Null is not an element. It fails at the operator that made it, by name.
class NullElementTest extends Logged {
    private static final List<Integer> WITH_NULL = Arrays.asList(1, null, 3);

    static List<Map.Entry<String, Stream<?>>> makersOfNull() {
        Stream<Integer> one = Stream.of(1);
        Stream<Integer> failed = Stream.fail(new Boom("E"));
        Channel<Object, Chunk<Integer>, Void> channel = one.toChannel();
        return List.of(
                entry("iterate", Stream.iterate(1, _ -> null)),
                entry("unfold", Stream.unfold(1, _ -> null)),
                entry("unfold", Stream.unfold(1, n -> Optional.of(new Pair<>(null, n)))),
                entry("paginate", Stream.paginate(1, _ -> null)),
                entry("paginate", Stream.paginate(1, _ -> Page.last(WITH_NULL))),
                entry("repeatCallable", Stream.repeatCallable(() -> null)),
                entry("fromCallable", Stream.fromCallable(() -> null)),
                entry("fromIterable", Stream.fromIterable(WITH_NULL)),
                entry("fromIterable", Stream.fromIterable(new LinkedList<>(WITH_NULL))),
                entry("prepend", one.prepend(WITH_NULL)),
                entry("fromIterator", Stream.fromIterator(() -> null)),
                entry("fromIterator", Stream.fromIterator(WITH_NULL::iterator)),
                entry("fromJavaStream", Stream.fromJavaStream(() -> null)),
                entry("fromJavaStream", Stream.fromJavaStream(WITH_NULL::stream)),
                entry("fromFuture", Stream.fromFuture(CompletableFuture.completedFuture(null))),
                entry("suspend", Stream.suspend(() -> null)),
                entry("write", Stream.generate(out -> out.write(null))),
                entry("acquireRelease", Stream.acquireRelease(() -> null, _ -> {})),
                entry("scoped", Stream.scoped(_ -> null)),
                entry("unwrapScoped", Stream.unwrapScoped(_ -> null)),
                entry("using", Stream.using(() -> null, _ -> one)),
                entry("using", Stream.using(one::toPull, _ -> null)),
                entry("map", one.map(_ -> null)),
                entry("mapOrDivert", one.mapOrDivert(_ -> null, Exception.class, (_, _) -> {})),
                entry("mapChunks", one.mapChunks(_ -> null)),
                entry("mapConcat", one.mapConcat(_ -> null)),
                entry("mapConcat", one.mapConcat(_ -> WITH_NULL)),
                entry("mapAccum", one.mapAccum(0, (_, _) -> null)),
                entry("mapAccum", one.mapAccum(0, (n, _) -> new Pair<>(n, null))),
                entry("scan", one.scan(0, (_, _) -> null)),
                entry("filterMap", one.filterMap(_ -> null)),
                entry("distinctBy", one.distinctBy(_ -> null)),
                entry("groupAdjacentBy", one.groupAdjacentBy(_ -> null)),
                entry("flatMap", one.flatMap(_ -> null)),
                entry("zipWith", one.zipWith(one, (_, _) -> null)),
                entry("transduce", one.transduce(Sink.drain())),
                entry("flatMap", one.transduce(Sink.head().flatMap(_ -> null))),
                entry("mapInput", one.transduce(Sink.head().mapInput(_ -> null))),
                entry("Sink.of", one.transduce(Sink.of(() -> null))),
                entry("peel", one.peel(Sink.head(), (_, _) -> null)),
                entry("catchAll", failed.catchAll(_ -> null)),
                entry("catchSome", failed.catchSome(Boom.class, _ -> null)),
                entry("mapError", failed.mapError(_ -> null)),
                entry("gather", one.gather(Gatherer.ofSequential((_, _, out) -> out.push(null)))),
                entry("emit", one.via(Pipeline.of(() -> (_, out) -> out.emit(null)))),
                entry("emitAll", one.via(Pipeline.of(() -> (_, out) -> out.emitAll(WITH_NULL)))),
                entry("Pipeline.of", one.via(Pipeline.of(() -> null))),
                entry("fromFunction", one.via(Pipeline.fromFunction(_ -> null))),
                entry("mapOut", Stream.fromChannel(channel.<Chunk<Integer>>mapOut(_ -> null))),
                entry("concatMap", Stream.fromChannel(channel.<Chunk<Integer>>concatMap(_ -> null))),
                entry("flatMap", Stream.fromChannel(channel.flatMap(_ -> null))));
    }

    @ParameterizedTest
    @MethodSource("makersOfNull")
    void theFailureNamesTheOperator(Map.Entry<String, Stream<?>> example) {
        for (Way way : Way.values()) {
            assertThatNullPointerException()
                    .isThrownBy(() -> way.collect(example.getValue()))
                    .withMessageMatching(".*\\b" + example.getKey() + " (produced|must not be) null.*");
        }
    }

    @Test
    void whatCameBeforeTheNullArrives() {
        assertRuns(Stream.fromIterable(WITH_NULL).catchSome(NullPointerException.class, _ -> Stream.of(9)), "1 9");
    }
}
