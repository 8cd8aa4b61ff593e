package dev.runnel.tests.concurrent;

import static dev.runnel.runtime.BufferStrategy.suspend;
import static dev.runnel.tests.concurrent.Fixtures.after;
import static dev.runnel.tests.concurrent.Fixtures.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.tests.ChildJvm;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/// What streams cost while they wait and as elements pass, each measured in a JVM of its own.
class FootprintTest {
    @Test
    void aHundredThousandBlockedInnerStreamsFitIn512Megabytes() throws Exception {
        assertThat(run("-Xmx512m", "blocked")).containsExactly("100000");
    }

    @Test
    void aMillionResourcesCrossEachBoundaryIn64Megabytes() throws Exception {
        assertThat(run("-Xmx64m", "resources")).containsExactly("0 open");
    }

    @Test
    void anIdleStreamKeepsNoThreadAwake() throws Exception {
        assertThat(run("-Xmx64m", "idle")).containsExactly("woke for 100");
    }

    private static List<String> run(String heap, String scenario) throws Exception {
        return ChildJvm.run(FootprintTest.class, heap, "-Dscenario=" + scenario);
    }

    static void main() throws Exception {
        System.out.print(
                switch (System.getProperty("scenario")) {
                    case "blocked" -> blockedAtOnce();
                    case "resources" -> resources();
                    default -> idle();
                });
    }

    private static long blockedAtOnce() {
        CountDownLatch all = new CountDownLatch(100_000);
        return Stream.range(0, 100_000)
                .flatMap(x -> after(all, Stream.of(x)).onStart(all::countDown), Concurrency.unbounded())
                .runCount();
    }

    private static String resources() {
        AtomicLong open = new AtomicLong();
        Stream<Integer> resources = Stream.range(0, 1_000_000)
                .flatMap(x -> Stream.acquireRelease(() -> new long[16], _ -> open.decrementAndGet())
                        .onStart(open::incrementAndGet)
                        .map(_ -> x));
        for (Crossing crossing : List.of(
                Crossing.BUFFER,
                Crossing.MAP_PAR,
                Crossing.MAP_PAR_UNORDERED,
                Crossing.MERGE,
                Crossing.BROADCAST,
                Crossing.GROUP_BY_KEY,
                Crossing.OUTER_OF_FLAT_MAP)) {
            assertThat(crossing.apply(resources, 256).runCount()).isEqualTo(1_000_000);
        }
        assertThat(resources.mapParByKey(4, x -> x, x -> x).runCount()).isEqualTo(1_000_000);
        assertThat(resources.buffer(BufferStrategy.sliding(16)).runLast()).contains(999_999);
        assertThat(resources.conflate(Math::max).runLast()).contains(999_999);
        return open + " open";
    }

    private static String idle() throws Exception {
        Forks forks = new Forks();
        StreamQueue<Integer> queue = new StreamQueue<>(suspend(1));
        Stream<Integer> stream = Stream.range(0, 100).concat(Stream.fromQueue(queue));
        // The timer stays for as long as a deadline is pending.
        for (Crossing crossing : EnumSet.complementOf(EnumSet.of(Crossing.TIMEOUT, Crossing.KEEP_ALIVE))) {
            stream = crossing.apply(stream, 2);
        }
        var running = forks.fork(stream.filter(x -> x == 100), Sink.head());
        until(FootprintTest::timerRuns);
        until(() -> !timerRuns());
        forks.awaitRest();
        queue.offer(100);
        return "woke for " + running.join().orElseThrow();
    }

    private static boolean timerRuns() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(it -> it.getName().equals("runnel-timer"));
    }
}
