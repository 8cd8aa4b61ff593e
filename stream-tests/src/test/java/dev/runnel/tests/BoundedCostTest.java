package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/// Law 9: heap and stack follow what is open now, and time is linear.
class BoundedCostTest {
    private static final int ROUNDS = 1_000_000;
    private static final int DEPTH = 100_000;
    private static final Boom FAILURE = new Boom("E");
    private static final Stream<Integer> ONE = Stream.of(1);

    @Test
    void longAndDeepStreamsRunInASmallHeapWithTheDefaultStack() throws Exception {
        assertThat(ChildJvm.run(BoundedCostTest.class, "-Xmx64m", "-XX:+UseSerialGC"))
                .containsAll(endless().keySet())
                .containsAll(links().keySet());
    }

    /// Prints the name of each case as it starts, so that the last line names one that fails.
    public static void main(String[] args) throws Exception {
        for (var example : endless().entrySet()) {
            System.out.println(example.getKey());
            checkFlat(example.getValue().get());
        }
        for (var example : links().entrySet()) {
            System.out.println(example.getKey());
            checkDeep(example.getValue());
        }
    }

    private static Map<String, Supplier<Stream<?>>> endless() {
        Map<String, Supplier<Stream<?>>> cases = new LinkedHashMap<>();
        cases.put("forever", () -> Stream.acquireRelease(() -> 1, _ -> {}).forever());
        cases.put("repeat", () -> ONE.repeat(Schedule.recurs(ROUNDS)));
        cases.put("retry", () -> ONE.concat(Stream.fail(FAILURE)).retry(Schedule.recurs(ROUNDS)));
        cases.put("concat and suspend", () -> recursive(rest -> ONE.concat(rest)));
        cases.put(
                "fromCallable and flatMap",
                () -> recursive(rest -> Stream.fromCallable(() -> 1).flatMap(_ -> ONE.concat(rest))));
        cases.put(
                "recursive catchAll",
                () -> recursive(rest -> ONE.concat(Stream.fail(FAILURE)).catchAll(_ -> rest)));
        cases.put(
                "recursive orElseIfEmpty",
                () -> recursive(rest -> Stream.<Integer>empty().orElseIfEmpty(ONE.concat(rest))));
        cases.put("recursive channel", () -> Stream.fromChannel(writeForever()));
        cases.put("paginate", () -> Stream.paginate(0, n -> Page.of(List.of(n), n + 1)));
        cases.put("transduce", () -> Stream.repeatValue(1).transduce(Sink.head()));
        cases.put("zip inside forever", () -> ONE.zip(ONE).forever());
        cases.put("forever inside zip", () -> Stream.repeatValue(1).zip(ONE.forever()));
        cases.put(
                "cancellation hooks",
                () -> Stream.scoped(scope -> {
                            scope.onCancel(() -> {});
                            return 1;
                        })
                        .forever());
        cases.put(
                "generate into flatMap",
                () -> Stream.<Integer>generate(out -> {
                            while (true) {
                                out.write(1);
                            }
                        })
                        .flatMap(x -> Stream.fromCallable(() -> x)));
        return cases;
    }

    private static Stream<Integer> recursive(UnaryOperator<Stream<Integer>> round) {
        return round.apply(Stream.suspend(() -> recursive(round)));
    }

    private static Channel<Object, Chunk<Integer>, Void> writeForever() {
        return ONE.toChannel().flatMap(_ -> writeForever());
    }

    /// A few bytes lost in each round would still fit in the heap, so this weighs it in the last round.
    private static void checkFlat(Stream<?> stream) {
        long live = stream.drop(ROUNDS - 1).map(_ -> liveBytes()).runHead().orElseThrow();
        check(live < 12_000_000, live + " bytes are live");
    }

    private static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static Map<String, UnaryOperator<Stream<Integer>>> links() {
        Map<String, UnaryOperator<Stream<Integer>>> cases = new LinkedHashMap<>();
        cases.put("concat to the left", s -> s.concat(Stream.empty()));
        cases.put("concat to the right", s -> Stream.<Integer>empty().concat(s));
        cases.put("flatMap to the left", s -> s.flatMap(Stream::of));
        cases.put("flatMap to a stream with frames", s -> s.flatMap(x -> Stream.fromCallable(() -> x)));
        cases.put("flatMap to the right", s -> ONE.flatMap(_ -> s));
        cases.put("map", s -> s.map(x -> x));
        cases.put("take", s -> s.take(5));
        cases.put("catchAll", s -> s.catchAll(Stream::fail));
        cases.put("ensuring", s -> s.ensuring(() -> {}));
        cases.put("via", s -> s.via(Pipeline.<Integer, Integer>fromFunction(in -> in)));
        return cases;
    }

    private static void checkDeep(UnaryOperator<Stream<Integer>> link) throws Exception {
        AtomicLong releases = new AtomicLong();
        Stream<Integer> deep = Stream.of(1, 2).concat(Stream.fail(FAILURE)).ensuring(releases::incrementAndGet);
        for (int i = 0; i < DEPTH; i++) {
            deep = link.apply(deep);
        }
        check(Way.RUN.collect(deep.catchAll(_ -> Stream.of(3))).equals(List.of(1, 2, 3)), "the whole run");
        check(Way.RUN.collect(deep.take(1)).equals(List.of(1)), "a stop");
        Way.ITERATOR.consume(deep, _ -> false);
        check(releases.get() == 3, releases + " releases in three runs");
    }

    private static void check(boolean condition, String what) {
        if (!condition) {
            throw new AssertionError(what);
        }
    }
}
