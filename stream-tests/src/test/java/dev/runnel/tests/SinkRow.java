package dev.runnel.tests;

import static dev.runnel.tests.Probe.Site.num;
import static dev.runnel.tests.Row.row;

import dev.runnel.Channel;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.SinkOperator;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.tests.Probe.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/// A sink beside its model, the ways to combine such pairs, and the ways to use one as a [Row].
record SinkRow(String name, Function<Site, Sink<Object, ?>> actual, ThrowingFunction<Site, Reader> model) {
    /// One run of a sink's model.
    interface Reader {
        boolean done();

        /// Returns whether the element was consumed, rather than left over.
        boolean offer(Object element) throws Exception;

        Object result() throws Exception;
    }

    private interface Admits {
        boolean test(List<Object> taken, Object element) throws Exception;
    }

    static List<SinkRow> all() {
        ThrowingPredicate<List<Object>> always = _ -> true;
        Admits any = (_, _) -> true;
        Function<List<Object>, Object> list = taken -> taken;
        ThrowingFunction<Site, Reader> calling = p -> reader(always, (_, x) -> p.call(x) >= 0, list);
        ThrowingFunction<Site, Reader> untilTwo =
                p -> reader(always, (taken, x) -> p.call(x) != 2 || taken.isEmpty(), list);
        return List.of(
                new SinkRow("succeed", _ -> Sink.succeed(1), _ -> reader(_ -> false, any, _ -> 1)),
                new SinkRow("fail", p -> Sink.fail(p.failure()), p -> {
                    throw p.failure();
                }),
                new SinkRow("collectAll", _ -> Sink.collectAll(), _ -> reader(always, any, list)),
                new SinkRow("collectAllN", _ -> Sink.collectAllN(3), _ -> reader(taken -> taken.size() < 3, any, list)),
                new SinkRow("take 0", _ -> Sink.take(0), _ -> reader(_ -> false, any, list)),
                new SinkRow("drop", _ -> Sink.drop(2), _ -> reader(taken -> taken.size() < 2, any, _ -> null)),
                new SinkRow("drain", _ -> Sink.drain(), _ -> reader(always, any, _ -> null)),
                new SinkRow(
                        "head",
                        _ -> Sink.head(),
                        _ -> reader(List::isEmpty, any, taken -> taken.stream().findFirst())),
                new SinkRow(
                        "last",
                        _ -> Sink.last(),
                        _ -> reader(
                                always, any, taken -> taken.reversed().stream().findFirst())),
                new SinkRow("count", _ -> Sink.count(), _ -> reader(always, any, List::size)),
                new SinkRow(
                        "fromCollector", _ -> Sink.fromCollector(Collectors.toList()), _ -> reader(always, any, list)),
                new SinkRow(
                        "collectAllWhile",
                        p -> Sink.collectAllWhile(x -> p.call(x) != 3),
                        p -> reader(always, (_, x) -> p.call(x) != 3, list)),
                new SinkRow("sum", p -> Sink.sum(p::call), p -> reader(always, (_, x) -> p.call(x) >= 0, SinkRow::sum)),
                new SinkRow(
                        "forEach",
                        p -> Sink.forEach(p::call),
                        p -> reader(always, (_, x) -> p.call(x) >= 0, _ -> null)),
                new SinkRow(
                        "fold",
                        p -> Sink.<Object, List<Object>>fold(
                                List.of(), (taken, x) -> p.call(x) >= 0 ? Cuts.appended(taken, x) : taken),
                        calling),
                new SinkRow(
                        "foldUntil",
                        p -> Sink.<Object, Integer>foldUntil(0, 2, (n, x) -> n + p.call(x)),
                        p -> reader(taken -> taken.size() < 2, (_, x) -> p.call(x) >= 0, SinkRow::sum)),
                new SinkRow(
                        "foldWhile",
                        p -> Sink.<Object, Integer>foldWhile(0, n -> p.call(n) < 3, (n, x) -> n + num(x)),
                        p -> reader(taken -> p.call(sum(taken)) < 3, any, SinkRow::sum)),
                new SinkRow(
                        "foldWeighted",
                        p -> Sink.<Object, List<Object>>foldWeighted(List.of(), 2, p::call, Cuts::appended),
                        p -> reader(
                                taken -> sum(taken) <= 2,
                                (taken, x) -> sum(taken) + p.call(x) <= 2 || taken.isEmpty(),
                                list)),
                new SinkRow(
                        "custom", p -> Sink.of(() -> new UntilTwo(p, p.openUntraced(), new ArrayList<>())), untilTwo),
                new SinkRow("blocking", SinkRow::blockingUntilTwo, untilTwo));
    }

    private record UntilTwo(Site p, Probe.Resource resource, List<Object> result)
            implements SinkOperator<Object, List<Object>> {
        @Override
        public void element(Object x, Downstream<Object> out) throws Exception {
            if (p.call(x) != 2 || result.isEmpty()) {
                result.add(x);
            } else {
                out.emit(x);
                out.stop();
            }
        }

        @Override
        public void close(Exit<Void> exit) {
            resource.close();
        }
    }

    private static Sink<Object, List<Object>> blockingUntilTwo(Site p) {
        return Sink.fromChannel(Channel.of((in, out) -> {
            List<Object> taken = new ArrayList<>();
            try (var _ = p.openUntraced()) {
                for (Chunk<Object> chunk = in.read(); chunk != null; chunk = in.read()) {
                    for (int i = 0; i < chunk.size(); i++) {
                        if (p.call(chunk.get(i)) == 2 && !taken.isEmpty()) {
                            out.write(chunk.drop(i));
                            return taken;
                        }
                        taken.add(chunk.get(i));
                    }
                }
                return taken;
            }
        }));
    }

    private static int sum(List<Object> xs) {
        return xs.stream().mapToInt(Site::num).sum();
    }

    private static Reader reader(
            ThrowingPredicate<List<Object>> wants, Admits admits, Function<List<Object>, Object> result)
            throws Exception {
        List<Object> taken = new ArrayList<>();
        return new Reader() {
            private boolean done = !wants.test(taken);

            @Override
            public boolean done() {
                return done;
            }

            @Override
            public boolean offer(Object x) throws Exception {
                boolean consumed = admits.test(taken, x) && taken.add(x);
                done = !consumed || !wants.test(taken);
                return consumed;
            }

            @Override
            public Object result() {
                return result.apply(taken);
            }
        };
    }

    SinkRow mapInput() {
        return new SinkRow("mapInput(" + name + ")", p -> actual.apply(p).mapInput(x -> x), model);
    }

    SinkRow roundTrip() {
        return new SinkRow(
                "roundTrip(" + name + ")", p -> Sink.fromChannel(actual.apply(p).toChannel()), model);
    }

    SinkRow scoped() {
        return new SinkRow(
                "unwrapScoped(" + name + ")",
                p -> Sink.unwrapScoped(scope -> {
                    scope.own(p.openUntraced());
                    return actual.apply(p).map(result -> (Object) result);
                }),
                model);
    }

    SinkRow zip(SinkRow other) {
        return new SinkRow(
                "zip(" + name + ", " + other + ")",
                p -> actual.apply(p.child("l")).zip(other.actual.apply(p.child("r"))),
                p -> new Reader() {
                    private final Reader left = model.apply(p.child("l"));
                    private final Reader right = other.model.apply(p.child("r"));

                    @Override
                    public boolean done() {
                        return left.done() && right.done();
                    }

                    @Override
                    public boolean offer(Object x) throws Exception {
                        return (!left.done() && left.offer(x)) | (!right.done() && right.offer(x));
                    }

                    @Override
                    public Object result() throws Exception {
                        return new Pair<>(left.result(), right.result());
                    }
                });
    }

    SinkRow then(SinkRow other) {
        return new SinkRow(
                "then(" + name + ", " + other + ")",
                p -> actual.apply(p.child("l"))
                        .flatMap(first -> other.actual.apply(p.child("r")).map(second -> new Pair<>(first, second))),
                p -> new Reader() {
                    private final Reader first = model.apply(p.child("l"));
                    private Reader second = first.done() ? startSecond() : null;

                    private Reader startSecond() throws Exception {
                        return other.model.apply(p.child("r"));
                    }

                    @Override
                    public boolean done() {
                        return second != null && second.done();
                    }

                    @Override
                    public boolean offer(Object x) throws Exception {
                        if (second != null) {
                            return second.offer(x);
                        }
                        boolean consumed = first.offer(x);
                        second = first.done() ? startSecond() : null;
                        return consumed || (!second.done() && second.offer(x));
                    }

                    @Override
                    public Object result() throws Exception {
                        return new Pair<>(first.result(), (second != null ? second : startSecond()).result());
                    }
                });
    }

    /// Results become text, because they may be null.
    List<Row> uses() {
        return List.of(
                row(
                        "run " + name,
                        (s, p) -> Stream.fromCallable(
                                () -> "" + s.throwing(Exception.class).run(actual.apply(p))),
                        this::run),
                row(
                        "peel " + name,
                        (s, p) -> s.peel(actual.apply(p), (result, rest) -> rest.prepend(List.of("" + result))),
                        this::peel),
                row(
                        "transduce " + name,
                        (s, p) -> s.transduce(actual.apply(p).map(result -> "" + result)),
                        this::transduce));
    }

    private void run(Loop up, Site p, Loop.Body out) throws Exception {
        Reader reader = model.apply(p);
        if (!reader.done()) {
            up.eachWhile(x -> reader.offer(x) && !reader.done());
        }
        out.accept("" + reader.result());
    }

    private void peel(Loop up, Site p, Loop.Body out) throws Exception {
        Reader reader = model.apply(p);
        if (reader.done()) {
            out.accept("" + reader.result());
        }
        up.each(x -> {
            boolean consumed = false;
            if (!reader.done()) {
                consumed = reader.offer(x);
                if (reader.done()) {
                    out.accept("" + reader.result());
                }
            }
            out.acceptAll(consumed ? List.of() : List.of(x));
        });
        if (!reader.done()) {
            out.accept("" + reader.result());
        }
    }

    private void transduce(Loop up, Site p, Loop.Body out) throws Exception {
        List<Reader> running = new ArrayList<>();
        up.each(x -> {
            for (boolean consumed = false; !consumed; ) {
                boolean fresh = running.isEmpty() && running.add(model.apply(p));
                consumed = !running.getFirst().done() && running.getFirst().offer(x);
                if (fresh && !consumed) {
                    throw new IllegalStateException("the sink cannot advance");
                }
                if (running.getFirst().done()) {
                    out.accept("" + running.removeFirst().result());
                }
            }
        });
        for (Reader unfinished : running) {
            out.accept("" + unfinished.result());
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
