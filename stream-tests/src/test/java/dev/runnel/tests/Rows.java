package dev.runnel.tests;

import static dev.runnel.tests.Loop.rethrow;
import static dev.runnel.tests.Probe.Site.num;
import static dev.runnel.tests.Row.row;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Operator;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.Pair;
import dev.runnel.tests.Loop.Body;
import dev.runnel.tests.Probe.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Gatherer;
import java.util.stream.Gatherers;

/// Every source and operator, each beside its model. A new one needs only a row here.
final class Rows {
    private static final List<Object> ITEMS = List.of(0, 1, 2);

    private Rows() {}

    /// These ignore their upstream.
    static List<Row> sources() {
        List<Row> all = new ArrayList<>(plainSources());
        all.addAll(resourceSources());
        return all;
    }

    private static List<Row> plainSources() {
        Row.Model items = (_, _, out) -> out.acceptAll(ITEMS);
        Row.Model called = (_, p, out) -> {
            for (Object x : ITEMS) {
                out.accept(p.call(x));
            }
        };
        return List.of(
                row("empty", (_, _) -> Stream.empty(), (_, _, _) -> {}),
                row("fail", (_, p) -> Stream.fail(p.failure()), (_, p, _) -> rethrow(p.failure())),
                row("of one", (_, _) -> Stream.of(1), (_, _, out) -> out.accept(1)),
                row("of", (_, _) -> Stream.of(0, 1, 2), items),
                row("range", (_, _) -> Stream.range(0, 3), items),
                row("long range", (_, _) -> Stream.range(-4095, 3).drop(4095), items),
                row("fromIterable list", (_, _) -> Stream.fromIterable(ITEMS), items),
                row("fromIterable", (_, _) -> Stream.fromIterable(new LinkedList<>(ITEMS)), items),
                row(
                        "fromIterator",
                        (_, p) -> Stream.fromIterator(ITEMS::iterator).map(p::call),
                        called),
                row(
                        "fromFuture",
                        (_, _) -> Stream.fromFuture(CompletableFuture.completedFuture(1)),
                        (_, _, out) -> out.accept(1)),
                row(
                        "fromCallable",
                        (_, p) -> Stream.fromCallable(() -> p.call(1)),
                        (_, p, out) -> out.accept(p.call(1))),
                row(
                        "suspend",
                        (_, p) -> Stream.suspend(() -> Stream.of(p.call(1))),
                        (_, p, out) -> out.accept(p.call(1))),
                row(
                        "repeatValue",
                        (_, _) -> Stream.repeatValue(1).take(3),
                        (_, _, out) -> out.acceptAll(List.of(1, 1, 1))),
                row("iterate", (_, p) -> Stream.iterate(0, x -> p.call(x + 1)).take(3), (_, p, out) -> {
                    out.accept(0);
                    out.accept(p.call(1));
                    out.accept(p.call(2));
                }),
                row(
                        "unfold",
                        (_, p) -> Stream.unfold(
                                0, n -> n < 3 ? Optional.of(new Pair<>(p.call(n), n + 1)) : Optional.empty()),
                        called),
                row(
                        "paginate",
                        (_, p) -> Stream.paginate(
                                0, n -> Page.of(Collections.nCopies(p.call(n), n), n < 3 ? n + 1 : null)),
                        (_, p, out) -> {
                            for (int n = 0; n <= 3; n++) {
                                out.acceptAll(Collections.nCopies(p.call(n), n));
                            }
                        }),
                row(
                        "repeatCallable",
                        (_, p) -> {
                            Iterator<Object> rest = ITEMS.iterator();
                            return Stream.repeatCallable(() -> p.call(rest.next()))
                                    .take(3);
                        },
                        called),
                row(
                        "repeatUntilNull",
                        (_, p) -> {
                            Iterator<Object> rest = ITEMS.iterator();
                            return Stream.repeatUntilNull(() -> rest.hasNext() ? p.call(rest.next()) : null);
                        },
                        called),
                row("generate", (_, p) -> Stream.generate(out -> called.run(null, p, out::write)), called),
                row("writeAll", (_, _) -> Stream.generate(out -> out.writeAll(Chunk.copyOf(ITEMS))), items));
    }

    private static List<Row> resourceSources() {
        Row.Model scoped = (_, p, out) -> {
            p.call(0);
            try (var _ = p.open()) {
                out.accept(0);
            }
        };
        return List.of(
                row(
                        "fromJavaStream",
                        (_, p) -> Stream.fromJavaStream(() -> ITEMS.stream().onClose(p.open()::close)),
                        (_, p, out) -> {
                            try (var _ = p.open()) {
                                out.acceptAll(ITEMS);
                            }
                        }),
                row(
                        "acquireRelease",
                        (_, p) -> Stream.acquireRelease(
                                        () -> new Pair<>(p.call(0), p.open()),
                                        r -> r.second().close())
                                .map(Pair::first),
                        scoped),
                row(
                        "scoped",
                        (_, p) -> Stream.scoped(scope -> {
                            p.call(0);
                            scope.own(p.open());
                            return 0;
                        }),
                        scoped));
    }

    static List<Row> operators() {
        List<Row> all = new ArrayList<>();
        List.of(transforming(), filtering(), grouping(), sequencing(), failures(), extensions(), conversions())
                .forEach(all::addAll);
        for (Side side : Side.values()) {
            all.addAll(zipping(side));
        }
        return all;
    }

    private static void identity(Loop up, Site p, Body out) throws Exception {
        up.each(out);
    }

    private static void mapping(Loop up, Site p, Body out) throws Exception {
        up.each(x -> out.accept(p.call(x) + 1));
    }

    private static void copying(Loop up, Site p, Body out) throws Exception {
        up.each(x -> out.acceptAll(copies(x, p)));
    }

    private static List<Object> copies(Object x, Site p) throws Exception {
        return Collections.nCopies(p.call(x) % 3, x);
    }

    private static int sum(List<Object> xs) {
        return xs.stream().mapToInt(Site::num).sum();
    }

    private static List<Row> transforming() {
        return List.of(
                row("map", (s, p) -> s.map(x -> p.call(x) + 1), Rows::mapping),
                row(
                        "tap",
                        (s, p) -> s.tap(p::call),
                        (up, p, out) -> up.each(x -> {
                            p.call(x);
                            out.accept(x);
                        })),
                row(
                        "mapChunks",
                        (s, _) -> s.mapChunks(chunk ->
                                Chunk.copyOf(chunk.stream().map(x -> num(x) + 1).toList())),
                        (up, _, out) -> up.each(x -> out.accept(num(x) + 1))),
                row("mapConcat", (s, p) -> s.mapConcat(x -> copies(x, p)), Rows::copying),
                row("mapConcat chunk", (s, p) -> s.mapConcat(x -> Chunk.copyOf(copies(x, p))), Rows::copying),
                row(
                        "mapAccum",
                        (s, p) -> s.mapAccum(0, (n, x) -> new Pair<>(n + p.call(x), List.of(n, x))),
                        (up, p, out) -> up.eachAfter((earlier, x) -> {
                            p.call(x);
                            out.accept(List.of(sum(earlier), x));
                        })),
                row("scan", (s, p) -> s.scan(0, (n, x) -> n + p.call(x)), (up, p, out) -> {
                    out.accept(0);
                    up.eachAfter((earlier, x) -> out.accept(sum(earlier) + p.call(x)));
                }),
                row(
                        "intersperse",
                        (s, _) -> s.intersperse(0),
                        (up, _, out) -> up.eachAfter(
                                (earlier, x) -> out.acceptAll(earlier.isEmpty() ? List.of(x) : List.of(0, x)))),
                row(
                        "zipWithIndex",
                        (s, _) -> s.zipWithIndex(),
                        (up, _, out) -> up.eachAfter((earlier, x) -> out.accept(new Pair<>(x, earlier.size())))),
                row(
                        "zipWithPrevious",
                        (s, _) -> s.zipWithPrevious(),
                        (up, _, out) -> up.eachAfter((earlier, x) ->
                                out.accept(new Pair<>(last(earlier, 1).stream().findAny(), x)))),
                row("zipWithNext", (s, _) -> s.zipWithNext(), (up, _, out) -> {
                    List<Object> all = up.eachAfter((earlier, x) -> when(
                            !earlier.isEmpty(), _ -> out.accept(new Pair<>(earlier.getLast(), Optional.of(x))), x));
                    when(!all.isEmpty(), _ -> out.accept(new Pair<>(all.getLast(), Optional.empty())), all);
                }));
    }

    /// Returns `condition`.
    private static boolean when(boolean condition, Body out, Object x) throws Exception {
        if (condition) {
            out.accept(x);
        }
        return condition;
    }

    private static List<Object> last(List<Object> xs, int count) {
        return xs.subList(Math.max(0, xs.size() - count), xs.size());
    }

    private static List<Row> filtering() {
        Row.Model odd = (up, p, out) -> up.each(x -> when(p.call(x) % 2 == 1, out, x));
        List<Row> rows = new ArrayList<>(List.of(
                row("filter", (s, p) -> s.filter(x -> p.call(x) % 2 == 1), odd),
                row("mapNotNull", (s, p) -> s.mapNotNull(x -> p.call(x) % 2 == 1 ? x : null), odd),
                row("filterMap", (s, p) -> s.filterMap(x -> Optional.ofNullable(p.call(x) % 2 == 1 ? x : null)), odd),
                row(
                        "ofType",
                        (s, _) -> s.intersperse("text").ofType(Integer.class),
                        (up, _, out) -> up.each(x -> when(x instanceof Integer, out, x))),
                row(
                        "changes",
                        (s, _) -> s.changes(),
                        (up, _, out) -> up.eachAfter(
                                (earlier, x) -> when(!last(earlier, 1).contains(x), out, x))),
                row(
                        "distinct",
                        (s, _) -> s.distinct(),
                        (up, _, out) -> up.eachAfter((earlier, x) -> when(!earlier.contains(x), out, x))),
                row("distinctBy", (s, p) -> s.distinctBy(x -> p.call(x) % 2), (up, p, out) -> {
                    Set<Integer> keys = new HashSet<>();
                    up.each(x -> when(keys.add(p.call(x) % 2), out, x));
                }),
                row(
                        "takeWhile",
                        (s, p) -> s.takeWhile(x -> p.call(x) != 2),
                        (up, p, out) -> up.eachWhile(x -> when(p.call(x) != 2, out, x))),
                row(
                        "takeUntil",
                        (s, p) -> s.takeUntil(x -> p.call(x) == 2),
                        (up, p, out) -> up.eachWhile(x -> {
                            boolean more = p.call(x) != 2;
                            out.accept(x);
                            return more;
                        })),
                row(
                        "dropWhile",
                        (s, p) -> s.dropWhile(x -> p.call(x) != 2),
                        (up, p, out) -> up.eachAfter((earlier, x) -> when(hasTwo(earlier) || p.call(x) == 2, out, x))),
                row(
                        "dropUntil",
                        (s, p) -> s.dropUntil(x -> p.call(x) == 2),
                        (up, p, out) ->
                                up.eachAfter((earlier, x) -> (hasTwo(earlier) ? out : (Body) p::call).accept(x)))));
        for (int n : List.of(0, 1, 3)) {
            rows.addAll(List.of(
                    row("take " + n, (s, _) -> s.take(n), (up, _, out) -> take(up, n, out)),
                    row(
                            "drop " + n,
                            (s, _) -> s.drop(n),
                            (up, _, out) -> up.eachAfter((earlier, x) -> when(earlier.size() >= n, out, x))),
                    row(
                            "takeRight " + n,
                            (s, _) -> s.takeRight(n),
                            (up, _, out) -> out.acceptAll(last(up.toList(), n))),
                    row(
                            "dropRight " + n,
                            (s, _) -> s.dropRight(n),
                            (up, _, out) -> up.eachAfter((earlier, x) -> when(
                                    earlier.size() >= n,
                                    out,
                                    last(Cuts.appended(earlier, x), n + 1).getFirst())))));
        }
        return rows;
    }

    private static boolean hasTwo(List<Object> xs) {
        return xs.stream().anyMatch(x -> num(x) == 2);
    }

    private static void take(Loop up, int count, Body out) throws Exception {
        int[] left = {count};
        if (count > 0) {
            up.eachWhile(x -> when(true, out, x) && --left[0] > 0);
        }
    }

    private static List<Row> grouping() {
        return List.of(
                row("grouped 1", (s, _) -> s.grouped(1), (up, _, out) -> windows(up, 1, 1, out)),
                row("grouped 3", (s, _) -> s.grouped(3), (up, _, out) -> windows(up, 3, 3, out)),
                row("sliding 3 1", (s, _) -> s.sliding(3, 1), (up, _, out) -> windows(up, 3, 1, out)),
                row("sliding 3 2", (s, _) -> s.sliding(3, 2), (up, _, out) -> windows(up, 3, 2, out)),
                row("sliding 2 3", (s, _) -> s.sliding(2, 3), (up, _, out) -> windows(up, 2, 3, out)),
                row(
                        "rechunk",
                        (s, _) -> s.rechunk(2),
                        (up, _, out) -> windows(up, 2, 2, xs -> out.acceptAll((List<?>) xs))),
                row("chunks", (s, _) -> s.chunks().mapConcat(chunk -> chunk), Rows::identity),
                row("split", (s, p) -> s.split(x -> p.call(x) == 2), (up, p, out) -> {
                    List<Object> part = new ArrayList<>();
                    up.each(x -> {
                        if (p.call(x) == 2) {
                            out.accept(drained(part));
                        } else {
                            part.add(x);
                        }
                    });
                    when(!part.isEmpty(), out, part);
                }),
                row("groupAdjacentBy", (s, p) -> s.groupAdjacentBy(p::call), (up, p, out) -> {
                    List<Object> group = new ArrayList<>();
                    Body flush = _ -> when(!group.isEmpty(), out, new Pair<>(sum(last(group, 1)), drained(group)));
                    Exception failure = up.failureOf(x -> {
                        callOrFlush(p, x, flush);
                        when(!group.isEmpty() && num(group.getFirst()) != num(x), flush, x);
                        group.add(x);
                    });
                    flush.accept(group);
                    rethrow(failure);
                }),
                weighted(2),
                weighted(4));
    }

    private static Row weighted(int most) {
        return row("groupedWeighted " + most, (s, p) -> s.groupedWeighted(most, p::call), (up, p, out) -> {
            List<Object> group = new ArrayList<>();
            Body flush = _ -> when(!group.isEmpty(), out, drained(group));
            Exception failure = up.failureOf(x -> {
                callOrFlush(p, x, flush);
                when(sum(group) + num(x) > most, flush, x);
                group.add(x);
                when(sum(group) > most, flush, x);
            });
            flush.accept(group);
            rethrow(failure);
        });
    }

    private static void callOrFlush(Site p, Object x, Body flush) throws Exception {
        try {
            p.call(x);
        } catch (Exception e) {
            flush.accept(x);
            throw e;
        }
    }

    private static List<Object> drained(List<Object> xs) {
        List<Object> all = List.copyOf(xs);
        xs.clear();
        return all;
    }

    private static void windows(Loop up, int size, int step, Body out) throws Exception {
        List<Object> all = new ArrayList<>();
        Exception failure = up.failureOf(x -> {
            all.add(x);
            when(all.size() >= size && (all.size() - size) % step == 0, out, List.copyOf(last(all, size)));
        });
        int full = all.size() < size ? 0 : (all.size() - size) / step + 1;
        int covered = full == 0 ? 0 : (full - 1) * step + size;
        when(all.size() > Math.max(covered, full * step), out, last(all, Math.max(0, all.size() - full * step)));
        rethrow(failure);
    }

    private static List<Row> sequencing() {
        Row.Model guarded = (up, p, out) -> {
            try {
                up.each(out);
            } finally {
                p.finalizer();
            }
        };
        Row.Model using = (up, p, out) -> {
            try (var _ = p.open()) {
                p.call(0);
                up.each(out);
            }
        };
        return List.of(
                row("concat", (s, p) -> s.concat(Side.CHUNK.stream(p)), (up, p, out) -> {
                    up.each(out);
                    Side.CHUNK.loop(p).each(out);
                }),
                row("prepend", (s, _) -> s.prepend(ITEMS), (up, _, out) -> {
                    out.acceptAll(ITEMS);
                    up.each(out);
                }),
                row("flatMap one", (s, p) -> s.flatMap(x -> Stream.of(p.call(x) + 1)), Rows::mapping),
                row(
                        "flatMap chunk",
                        (s, p) -> s.flatMap(x -> Stream.fromIterable(Chunk.copyOf(copies(x, p)))),
                        Rows::copying),
                row(
                        "flatMap generate",
                        (s, p) -> s.flatMap(
                                x -> Stream.generate(out -> copies(x, p).forEach(out::write))),
                        Rows::copying),
                row("flatten", (s, p) -> Stream.flatten(s.map(x -> Stream.fromIterable(copies(x, p)))), Rows::copying),
                row(
                        "flatMap resource",
                        (s, p) -> s.flatMap(x -> Stream.using(p::open, _ -> Stream.fromIterable(copies(x, p)))),
                        (up, p, out) -> up.each(x -> {
                            try (var _ = p.open()) {
                                out.acceptAll(copies(x, p));
                            }
                        })),
                row(
                        "cross",
                        (s, p) -> s.cross(Stream.of(0, 1).map(p::call)),
                        (up, p, out) -> up.each(x -> {
                            out.accept(new Pair<>(x, p.call(0)));
                            out.accept(new Pair<>(x, p.call(1)));
                        })),
                row("orElseIfEmpty", (s, p) -> s.orElseIfEmpty(Side.FAILING.stream(p)), (up, p, out) -> {
                    if (up.eachAfter((_, x) -> out.accept(x)).isEmpty()) {
                        Side.FAILING.loop(p).each(out);
                    }
                }),
                row("repeat", (s, _) -> s.repeat(Schedule.recurs(1)), (up, _, out) -> {
                    up.each(out);
                    up.each(out);
                }),
                row(
                        "forever",
                        (s, _) -> s.prepend(List.of(0)).forever().take(5),
                        (up, _, out) -> take(
                                body -> {
                                    while (true) {
                                        body.accept(0);
                                        up.each(body);
                                    }
                                },
                                5,
                                out)),
                row("onStart", (s, p) -> s.onStart(() -> p.call(0)), (up, p, out) -> {
                    p.call(0);
                    up.each(out);
                }),
                row("onDone", (s, p) -> s.onDone(() -> p.call(0)), (up, p, out) -> {
                    up.each(out);
                    p.call(0);
                }),
                row("ensuring", (s, p) -> s.ensuring(p::finalizer), guarded),
                row("onExit", (s, p) -> s.onExit(_ -> p.finalizer()), guarded),
                row("using", (s, p) -> Stream.using(p::open, _ -> s.drop(p.call(0))), using),
                row(
                        "unwrapScoped",
                        (s, p) -> Stream.unwrapScoped(scope -> {
                            scope.own(p.open());
                            return s.drop(p.call(0));
                        }),
                        using));
    }

    private static List<Row> failures() {
        Row.Model recovering = (up, p, out) -> {
            Exception failure = up.failureOf(out);
            if (failure != null) {
                out.acceptAll(List.of(p.call(failure.getClass()), 4));
            }
        };
        return List.of(
                row("catchAll", (s, p) -> s.catchAll(e -> Stream.of(p.call(e.getClass()), 4)), recovering),
                row(
                        "catchSome",
                        (s, p) -> s.catchSome(Exception.class, e -> Stream.of(p.call(e.getClass()), 4)),
                        recovering),
                row(
                        "catchSome other",
                        (s, _) -> s.catchSome(ArithmeticException.class, _ -> Stream.of(4)),
                        Rows::identity),
                row(
                        "mapError",
                        (s, p) -> s.mapError(e -> new IllegalArgumentException("" + p.call(e.getClass()))),
                        (up, p, out) -> {
                            Exception failure = up.failureOf(out);
                            rethrow(
                                    failure == null
                                            ? null
                                            : new IllegalArgumentException("" + p.call(failure.getClass())));
                        }),
                row("tapError", (s, p) -> s.tapError(e -> p.call(e.getClass())), (up, p, out) -> {
                    Exception failure = up.failureOf(out);
                    if (failure != null) {
                        Exception later = ((Loop) _ -> p.call(failure.getClass())).failureOf(out);
                        when(later != null, _ -> failure.addSuppressed(later), 0);
                        throw failure;
                    }
                }),
                row("retry", (s, _) -> s.retry(Schedule.recurs(1)), (up, _, out) -> {
                    if (up.failureOf(out) != null) {
                        up.each(out);
                    }
                }),
                row(
                        "attempt",
                        (s, p) -> s.attempt(p::call),
                        (up, p, out) -> up.each(x -> {
                            Exception failure = ((Loop) body -> body.accept(p.call(x)))
                                    .failureOf(y -> out.accept(new Exit.Success<>(y)));
                            when(failure != null, _ -> out.accept(new Exit.Failure<>(failure)), x);
                        })),
                row(
                        "mapOrDivert",
                        (s, p) -> s.mapOrDivert(
                                x -> 6 / (p.call(x) % 2),
                                ArithmeticException.class,
                                (x, _) -> p.child("bad").call(x)),
                        (up, p, out) -> up.each(x -> {
                            if (p.call(x) % 2 == 0) {
                                p.child("bad").call(x);
                            } else {
                                out.accept(6);
                            }
                        })),
                row("materialize", (s, _) -> Stream.flattenTake(s.materialize()), Rows::identity));
    }

    private static List<Row> extensions() {
        return List.of(
                row(
                        "operator",
                        (s, p) ->
                                s.via(Pipeline.of(() -> (x, out) -> copies(x, p).forEach(out::emit))),
                        Rows::copying),
                row(
                        "Pipeline.generate",
                        (s, p) -> s.via(Pipeline.generate((in, out) -> {
                            try (var _ = p.openUntraced()) {
                                for (Object x = in.read(); x != null; x = in.read()) {
                                    copies(x, p).forEach(out::write);
                                }
                            }
                        })),
                        Rows::copying),
                row(
                        "operator emitAll",
                        (s, p) -> s.via(Pipeline.of(() -> (x, out) -> out.emitAll(copies(x, p)))),
                        Rows::copying),
                row(
                                "operator calling between emits",
                                (s, p) -> s.via(Pipeline.of(() -> (x, out) -> {
                                    if (out.emit(x)) {
                                        out.emit(p.call(x));
                                    }
                                })),
                                (up, p, out) -> up.each(x -> {
                                    out.accept(x);
                                    out.accept(p.call(x));
                                }))
                        .readingAhead(),
                row(
                        "operator with hooks",
                        (s, p) -> s.via(Pipeline.of(() -> new Framing(p, p.open()))),
                        (up, p, out) -> {
                            try (var _ = p.open()) {
                                out.acceptAll(List.of(p.call(0), 0));
                                Exception failure = up.failureOf(out);
                                out.acceptAll(failure == null ? List.of(p.call(4), 4) : List.of(3, 3));
                                rethrow(failure);
                            }
                        }),
                row("gather", (s, _) -> s.gather(Gatherers.windowFixed(3)), (up, _, out) -> {
                    List<Object> all = up.eachAfter(
                            (earlier, x) -> when(earlier.size() % 3 == 2, out, last(Cuts.appended(earlier, x), 3)));
                    when(all.size() % 3 > 0, out, last(all, all.size() % 3));
                }),
                row(
                        "gather stopping",
                        (s, _) -> s.gather(Gatherer.<Object, Object>ofSequential(
                                (_, x, out) -> out.push(x) && out.push(x) && num(x) != 2, (_, out) -> out.push(4))),
                        (up, _, out) -> {
                            boolean ended = up.eachWhile(x -> {
                                out.acceptAll(num(x) == 2 ? List.of(x, x, 4) : List.of(x, x));
                                return num(x) != 2;
                            });
                            when(ended, out, 4);
                        }));
    }

    /// Emits two elements from each hook.
    private record Framing(Site p, Probe.Resource resource) implements Operator<Object, Object> {
        @Override
        public void start(Downstream<Object> out) throws Exception {
            List.of(p.call(0), 0).forEach(out::emit);
        }

        @Override
        public void element(Object element, Downstream<Object> out) {
            out.emit(element);
        }

        @Override
        public boolean chunk(Chunk<Object> elements, Downstream<Object> out) {
            out.emitAll(elements);
            return true;
        }

        @Override
        public void end(Downstream<Object> out) throws Exception {
            List.of(p.call(4), 4).forEach(out::emit);
        }

        @Override
        public void beforeFailure(Downstream<Object> out) {
            List.of(3, 3).forEach(out::emit);
        }

        @Override
        public void close(Exit<Void> exit) {
            resource.close();
        }
    }

    private static List<Row> conversions() {
        List<Row> rows = new ArrayList<>(List.of(
                row("channel round trip", (s, _) -> Stream.fromChannel(s.toChannel()), Rows::identity),
                row(
                        "concatMap",
                        (s, p) -> Stream.fromChannel(s.toChannel()
                                .concatMap(chunk -> Stream.fromIterable(chunk)
                                        .mapConcat(x -> copies(x, p))
                                        .toChannel())),
                        Rows::copying),
                row(
                        "nested iterator",
                        (s, _) ->
                                Stream.using(s::toPull, pull -> Stream.flattenTake(Stream.repeatCallable(pull::pull))),
                        Rows::identity)));
        for (Row row : List.of(
                row("map", (s, p) -> s.map(x -> p.call(x) + 1), Rows::mapping),
                row("take", (s, _) -> s.take(2), (up, _, out) -> take(up, 2, out)),
                row("grouped", (s, _) -> s.grouped(2), (up, _, out) -> windows(up, 2, 2, out)),
                row(
                        "operator",
                        (s, p) ->
                                s.via(Pipeline.of(() -> (x, out) -> copies(x, p).forEach(out::emit))),
                        Rows::copying),
                row("blocking", (s, p) -> s.via(Pipeline.fromChannel(blockingCopies(p))), Rows::copying))) {
            rows.add(row("pipeline of " + row, (s, p) -> s.via(pipeline(row, p)), row.model()));
            rows.add(row(
                    "piped to " + row,
                    (s, p) -> Stream.fromChannel(
                            s.toChannel().pipeTo(pipeline(row, p).toChannel())),
                    row.model()));
            rows.add(row(
                    "pushed to " + row,
                    (s, p) -> s.via(Pipeline.fromChannel(Channel.<Chunk<Object>, Chunk<Object>, Integer>succeed(0)
                            .flatMap(_ -> pipeline(row, p).toChannel()))),
                    row.model()));
        }
        return rows;
    }

    private static Pipeline<Object, Object> pipeline(Row row, Site p) {
        return Pipeline.fromFunction(s -> row.applyTo(s, p));
    }

    private static Channel<Chunk<Object>, Chunk<Object>, Void> blockingCopies(Site p) {
        return Channel.of((in, out) -> {
            try (var _ = p.openUntraced()) {
                for (Chunk<Object> chunk = in.read(); chunk != null; chunk = in.read()) {
                    for (Object x : chunk) {
                        out.write(Chunk.copyOf(copies(x, p)));
                    }
                }
                return null;
            }
        });
    }

    /// A second stream, for the operators that take one.
    private enum Side {
        CHUNK,
        GENERATED,
        FAILING;

        Stream<Object> stream(Site p) {
            Stream<Object> items = this == GENERATED
                    ? Stream.generate(out -> loop(p).each(out::write))
                    : Stream.fromIterable(ITEMS).map(p.child("side")::call);
            return Stream.using(p::openUntraced, _ -> this == FAILING ? items.concat(Stream.fail(p.failure())) : items);
        }

        Loop loop(Site p) {
            return new Reader(p, this == FAILING)::rest;
        }
    }

    private static final class Reader {
        private final Iterator<Object> items = ITEMS.iterator();
        private final Site p;
        private final boolean fails;

        Reader(Site p, boolean fails) {
            this.p = p;
            this.fails = fails;
        }

        Optional<Object> next() throws Exception {
            rethrow(fails && !items.hasNext() ? p.failure() : null);
            return Optional.ofNullable(items.hasNext() ? p.child("side").call(items.next()) : null);
        }

        void rest(Body out) throws Exception {
            for (Optional<Object> y = next(); y.isPresent(); y = next()) {
                out.accept(y.get());
            }
        }
    }

    private static List<Row> zipping(Side side) {
        boolean fails = side == Side.FAILING;
        return List.of(
                row("zip " + side, (s, p) -> s.zip(side.stream(p)), (up, p, out) -> {
                    Reader other = new Reader(p, fails);
                    up.eachWhile(x -> {
                        Optional<Object> y = other.next();
                        return when(y.isPresent(), out, new Pair<>(x, y.orElse(0)));
                    });
                }),
                row(
                        "zipWith " + side,
                        (s, p) -> s.zipWith(side.stream(p), (x, y) -> p.call(x) + num(y)),
                        (up, p, out) -> {
                            Reader other = new Reader(p, fails);
                            up.eachWhile(x -> {
                                Optional<Object> y = other.next();
                                return y.isPresent() && when(true, out, p.call(x) + num(y.get()));
                            });
                        }),
                row("zipAll " + side, (s, p) -> s.zipAll(side.stream(p), 8, 9), (up, p, out) -> {
                    Reader other = new Reader(p, fails);
                    up.each(x -> out.accept(new Pair<>(x, other.next().orElse(9))));
                    other.rest(y -> out.accept(new Pair<>(8, y)));
                }),
                row("interleave " + side, (s, p) -> s.interleave(side.stream(p)), (up, p, out) -> {
                    Reader other = new Reader(p, fails);
                    up.each(x -> {
                        out.accept(x);
                        out.acceptAll(other.next().stream().toList());
                    });
                    other.rest(out);
                }),
                row(
                        "mergeSorted " + side,
                        (s, p) -> s.mergeSorted(side.stream(p), Comparator.comparing(Site::num)),
                        (up, p, out) -> {
                            Reader other = new Reader(p, fails);
                            List<Object> ahead = new ArrayList<>();
                            up.each(x -> {
                                while ((!ahead.isEmpty()
                                                || ahead.addAll(
                                                        other.next().stream().toList()))
                                        && num(ahead.getFirst()) < num(x)) {
                                    out.accept(ahead.removeFirst());
                                }
                                out.accept(x);
                            });
                            out.acceptAll(ahead);
                            other.rest(out);
                        }));
    }
}
