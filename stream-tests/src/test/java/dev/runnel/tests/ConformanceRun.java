package dev.runnel.tests;

import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.Pair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/// One run of a conformance case: it builds the case's stream and sink, and holds what they log.
final class ConformanceRun {
    enum Chunking {
        AS_WRITTEN,
        SINGLETONS,
        ONE_CHUNK,
        PAIRS_AND_EMPTIES,
        GENERATED
    }

    final List<String> events = Collections.synchronizedList(new ArrayList<>());
    final AtomicInteger open = new AtomicInteger();
    private final Map<JsonNode, Integer> starts = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Chunking chunking;

    ConformanceRun(Chunking chunking) {
        this.chunking = chunking;
    }

    Stream<Object> stream(JsonNode pipeline) {
        Stream<Object> stream = source(pipeline.get(0));
        for (int i = 1; i < pipeline.size(); i++) {
            stream = operator(stream, pipeline.get(i));
        }
        return stream;
    }

    private Stream<Object> source(JsonNode node) {
        JsonNode a = node.path(1);
        JsonNode b = node.path(2);
        JsonNode c = node.path(3);
        return switch (node.get(0).asText()) {
            case "chunks" ->
                chunks(node.valueStream()
                        .skip(1)
                        .map(chunk -> chunk.valueStream().map(JsonNode::asInt).toList())
                        .toList());
            case "range" ->
                chunking == Chunking.AS_WRITTEN
                        ? Stream.suspend(() -> Stream.range(a.asInt(), b.asInt()))
                        : chunks(List.of(Chunk.range(a.asInt(), b.asInt())));
            case "iterate" ->
                Stream.<Object>iterate(a.asInt(), v -> apply(b, v)).take(c.asInt());
            case "repeatValue" -> Stream.<Object>repeatValue(a.asInt()).take(b.asInt());
            case "unfold" ->
                Stream.unfold(a.asInt(), s -> test(c, s) ? Optional.of(new Pair<>(s, apply(b, s))) : Optional.empty());
            case "paginate" -> Stream.paginate(a.asInt(), s -> Page.of(List.of(s), test(c, s) ? apply(b, s) : null));
            case "empty" -> Stream.empty();
            case "fail" -> Stream.fail(new Boom(a.asText()));
            case "suspend" ->
                Stream.suspend(() -> stream(node.get(Math.min(starts.merge(node, 1, Integer::sum), node.size() - 1))));
            case "acquireRelease" -> resource(a.asInt());
            default -> throw unknown(node);
        };
    }

    private Stream<Object> chunks(List<List<Integer>> written) {
        Chunk<Integer> all = Chunk.copyOf(written.stream().flatMap(List::stream).toList());
        List<List<Integer>> parts = new ArrayList<>();
        switch (chunking) {
            case AS_WRITTEN -> parts.addAll(written);
            case SINGLETONS -> all.forEach(x -> parts.add(List.of(x)));
            case ONE_CHUNK -> parts.add(all);
            case PAIRS_AND_EMPTIES -> {
                for (int i = 0; i <= all.size(); i += 2) {
                    parts.addAll(List.of(List.of(), all.drop(i).take(2)));
                }
            }
            case GENERATED -> {
                return Stream.generate(out -> all.forEach(out::write));
            }
        }
        return Cuts.stream(parts);
    }

    private Stream<Object> resource(int id) {
        return Stream.acquireRelease(
                () -> {
                    open.incrementAndGet();
                    events.add("acquire:" + id);
                    return id;
                },
                _ -> {
                    open.decrementAndGet();
                    events.add("release:" + id);
                });
    }

    private Stream<Object> operator(Stream<Object> up, JsonNode node) {
        JsonNode a = node.path(1);
        JsonNode b = node.path(2);
        JsonNode c = node.path(3);
        int n = a.asInt();
        return switch (node.get(0).asText()) {
            case "map" -> up.map(v -> apply(a, v));
            case "mapEffect" ->
                up.map(v -> {
                    if (test(b, v)) {
                        throw new Boom(c.asText());
                    }
                    return apply(a, v);
                });
            case "tap" -> up.tap(v -> events.add("tap:" + num(v)));
            case "filter" -> up.filter(v -> test(a, v));
            case "mapConcat" -> up.mapConcat(v -> span(num(v), n));
            case "mapAccum" -> up.mapAccum(n, (s, v) -> new Pair<>(combine(b, s, v), List.of(s, v)));
            case "scan" -> up.<Object>scan(n, (s, v) -> combine(b, num(s), v));
            case "take" -> up.take(n);
            case "takeWhile" -> up.takeWhile(v -> test(a, v));
            case "takeUntil" -> up.takeUntil(v -> test(a, v));
            case "takeRight" -> up.takeRight(n);
            case "drop" -> up.drop(n);
            case "dropWhile" -> up.dropWhile(v -> test(a, v));
            case "dropUntil" -> up.dropUntil(v -> test(a, v));
            case "dropRight" -> up.dropRight(n);
            case "changes" -> up.changes();
            case "intersperse" -> up.intersperse(n);
            case "grouped" -> values(up.grouped(n));
            case "sliding" -> values(up.sliding(n, b.asInt()));
            case "split" -> values(up.split(v -> test(a, v)));
            case "groupAdjacentBy" -> values(up.groupAdjacentBy(v -> apply(a, v)));
            case "zipWithIndex" -> values(up.zipWithIndex());
            case "zipWithPrevious" -> values(up.zipWithPrevious());
            case "zipWithNext" -> values(up.zipWithNext());
            case "rechunk" -> up.rechunk(n);
            case "buffer" -> up.buffer(n);
            case "mapPar" -> up.mapPar(n, v -> apply(b, v));
            case "merge" -> up.merge(stream(a));
            case "flatMapPar" -> up.flatMap(v -> make(b, num(v)), Concurrency.bounded(n));
            case "groupByKey" ->
                values(up.groupByKey(
                        v -> apply(a, v),
                        (key, group) -> Stream.fromCallable(() -> new Pair<>(key, group.runCollect()))));
            case "concat" -> up.concat(stream(a));
            case "flatMap" -> up.flatMap(v -> make(a, num(v)));
            case "cross" -> values(up.cross(stream(a)));
            case "zip" -> values(up.zip(stream(a)));
            case "zipAll" -> values(up.zipAll(stream(a), b.asInt(), c.asInt()));
            case "interleave" -> up.interleave(stream(a));
            case "catchAll" ->
                up.catchAll(e -> make(a, Integer.parseInt(e.getMessage().substring(1))));
            case "orElseIfEmpty" -> up.orElseIfEmpty(stream(a));
            case "retry" -> up.retry(Schedule.recurs(n));
            case "repeat" -> up.repeat(Schedule.recurs(n));
            case "ensuring" -> up.ensuring(() -> events.add("ensuring:" + n));
            case "transduce" -> up.transduce(sink(a));
            default -> throw unknown(node);
        };
    }

    private Stream<Object> make(JsonNode node, int x) {
        JsonNode a = node.path(1);
        return switch (node.get(0).asText()) {
            case "const" -> stream(a);
            case "span" -> chunks(List.of(span(x, a.asInt())));
            case "copies" -> chunks(List.of(Collections.nCopies(a.asInt(), x)));
            case "failIf" ->
                test(a, x)
                        ? Stream.<Object>of(x)
                                .concat(Stream.fail(new Boom(node.get(2).asText())))
                        : Stream.of(x);
            case "resource" -> resource(x).flatMap(_ -> chunks(List.of(span(x, a.asInt()))));
            default -> throw unknown(node);
        };
    }

    Sink<Object, Object> sink(JsonNode node) {
        JsonNode a = node.path(1);
        JsonNode b = node.path(2);
        JsonNode c = node.path(3);
        int n = a.asInt();
        Sink<Object, ?> sink = switch (node.get(0).asText()) {
            case "collectAll" -> Sink.collectAll();
            case "collectAllN" -> Sink.collectAllN(n);
            case "take" -> Sink.take(n);
            case "collectAllWhile" -> Sink.collectAllWhile(v -> test(a, v));
            case "head" -> Sink.head();
            case "last" -> Sink.last();
            case "count" -> Sink.count();
            case "sum" -> Sink.sum(ConformanceRun::num);
            case "fold" -> Sink.<Object, Integer>foldWhile(n, s -> test(c, s), (s, v) -> combine(b, s, v));
            case "foldUntil" -> Sink.<Object, Integer>foldUntil(n, c.asInt(), (s, v) -> combine(b, s, v));
            case "foldWeighted" ->
                Sink.<Object, List<Object>>foldWeighted(
                        List.of(), n, v -> Math.floorMod(num(v), b.asInt()), Cuts::appended);
            case "drop" -> Sink.drop(n).map(_ -> List.of());
            case "then" -> sink(a).flatMap(first -> sink(b).map(second -> List.of(first, second)));
            case "thenTake" ->
                sink(a).flatMap(first ->
                        Sink.take(Math.floorMod(num(first), b.asInt())).map(second -> List.of(first, second)));
            default -> throw unknown(node);
        };
        return sink.map(ConformanceRun::value);
    }

    private static Stream<Object> values(Stream<?> stream) {
        return stream.map(ConformanceRun::value);
    }

    /// The cases know only integers and lists.
    private static Object value(Object result) {
        return switch (result) {
            case Long number -> Math.toIntExact(number);
            case Optional<?> option -> option.stream().toList();
            case Pair<?, ?>(var first, var second) -> List.of(value(first), value(second));
            default -> result;
        };
    }

    private static int apply(JsonNode function, Object v) {
        int k = function.get(1).asInt();
        return switch (function.get(0).asText()) {
            case "add" -> num(v) + k;
            case "mul" -> num(v) * k;
            case "mod" -> Math.floorMod(num(v), k);
            case "div" -> Math.floorDiv(num(v), k);
            default -> throw unknown(function);
        };
    }

    private static boolean test(JsonNode predicate, Object v) {
        int k = predicate.get(1).asInt();
        return switch (predicate.get(0).asText()) {
            case "lt" -> num(v) < k;
            case "gt" -> num(v) > k;
            case "eq" -> num(v) == k;
            case "ne" -> num(v) != k;
            case "multipleOf" -> Math.floorMod(num(v), k) == 0;
            case "notMultipleOf" -> Math.floorMod(num(v), k) != 0;
            default -> throw unknown(predicate);
        };
    }

    private static int combine(JsonNode combiner, int state, Object v) {
        return switch (combiner.get(0).asText()) {
            case "plus" -> state + num(v);
            case "max" -> Math.max(state, num(v));
            case "mix" -> mix(state, num(v));
            default -> throw unknown(combiner);
        };
    }

    private static int num(Object v) {
        return v instanceof List<?> list
                ? list.stream().mapToInt(ConformanceRun::num).reduce(list.size(), ConformanceRun::mix)
                : (Integer) v;
    }

    private static int mix(int state, int x) {
        return Math.floorMod(31 * state + x, 97);
    }

    private static List<Integer> span(int x, int k) {
        return Chunk.range(x, x + Math.floorMod(x, k));
    }

    /// An error, so that no `catchAll` in the case hides it.
    private static AssertionError unknown(JsonNode node) {
        return new AssertionError("unknown node " + node);
    }
}
