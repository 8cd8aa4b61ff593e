package dev.runnel.bench.soak;

import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Header;
import dev.runnel.io.Text;
import dev.runnel.io.net.Connection;
import dev.runnel.io.net.Endpoint;
import dev.runnel.io.net.Tcp;
import dev.runnel.io.net.TcpServer;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/// A client sends numbered lines, and the server's pipeline writes them to a file: through parallel calls that fail
/// and are retried, a buffer, and batches. Some jobs are made to fail, to be cancelled or to lose their client.
///
/// A job that succeeds has every line in its file, once and in order; any other has no file. Either way, each resource
/// that it opened is closed.
final class Jobs implements AutoCloseable {
    private static final int LINES = 2000;

    private enum Trouble {
        NONE,
        FAILURE,
        CANCELLATION,
        LOST_CLIENT
    }

    private static final class Job {
        final Trouble trouble;
        final int victim;
        final Path file;
        final AtomicInteger open = new AtomicInteger();
        final CompletableFuture<Boolean> reached = new CompletableFuture<>();
        final CompletableFuture<Exit<?>> exit = new CompletableFuture<>();

        Job(long seed, Path folder) {
            SplittableRandom random = new SplittableRandom(seed);
            this.trouble = random.nextBoolean()
                    ? Trouble.NONE
                    : List.of(Trouble.values()).get(1 + random.nextInt(3));
            this.victim = random.nextInt(LINES);
            this.file = folder.resolve(seed + ".txt");
        }
    }

    private final Path folder;
    private final TcpServer server;
    private final Map<Long, Job> running = new ConcurrentHashMap<>();
    private final Map<Trouble, LongAdder> played = new ConcurrentSkipListMap<>();
    private final LongAdder retries = new LongAdder();

    Jobs(Path folder) throws IOException {
        this.folder = folder;
        this.server = Tcp.serve(0, this::serve);
    }

    void play(long seed) throws Exception {
        Job job = new Job(seed, folder);
        running.put(seed, job);
        Stream<String> lines = Stream.range(0, LINES).map(String::valueOf);
        try (Connection client = Tcp.connect(Endpoint.loopback(server.port()))) {
            lines.prepend(List.of(String.valueOf(seed)))
                    .via(Text.unlines())
                    .concat(job.trouble == Trouble.LOST_CLIENT ? lostAfter(job) : Stream.empty())
                    .throwing(IOException.class)
                    .run(job.trouble == Trouble.CANCELLATION ? client.outputKeptOpen() : client.output());
            job.exit.get(1, TimeUnit.MINUTES);
        } catch (IOException lost) {
            require(job.trouble != Trouble.NONE, seed, "lost its connection: " + lost);
        }
        Exit<?> exit = job.exit.get(1, TimeUnit.MINUTES);
        running.remove(seed);
        boolean asPlanned = switch (job.trouble) {
            case NONE ->
                exit instanceof Exit.Success && Files.readAllLines(job.file).equals(lines.runCollect());
            case CANCELLATION -> exit instanceof Exit.Cancelled;
            case FAILURE, LOST_CLIENT -> exit instanceof Exit.Failure;
        };
        require(asPlanned, seed, "with trouble " + job.trouble + " ended with " + exit + ", or its file is wrong");
        require(Files.deleteIfExists(job.file) == (job.trouble == Trouble.NONE), seed, "left a partial file");
        require(job.open.get() == 0, seed, "left resources open");
        played.computeIfAbsent(job.trouble, _ -> new LongAdder()).increment();
    }

    private static Stream<Bytes> lostAfter(Job job) {
        return Stream.fromFuture(job.reached).flatMap(_ -> Stream.fail(new IOException("injected")));
    }

    private void serve(Connection connection) throws Exception {
        Job job = Objects.requireNonNull(running.get(Long.parseLong(connection.read(Header.line()))));
        Running<Long> run = pipeline(connection.input(), job).fork(FileStreams.write(job.file));
        if (job.trouble == Trouble.CANCELLATION) {
            job.reached.get();
        } else {
            run.toFuture().handle((_, _) -> true).get();
        }
        job.exit.complete(run.cancel());
    }

    private Stream<Bytes> pipeline(Stream<Bytes> input, Job job) {
        return input.via(Text.lines())
                .timeout(Duration.ofMinutes(1))
                .flatMap(line -> Stream.acquireRelease(
                        () -> {
                            job.open.incrementAndGet();
                            return Integer.parseInt(line);
                        },
                        _ -> job.open.decrementAndGet()))
                .named("read")
                .mapPar(
                        16,
                        n -> Schedule.retry(
                                Schedule.spaced(Duration.ofMillis(1)).and(Schedule.recurs(9)), () -> call(n, job)))
                .named("call")
                .buffer(64)
                .mapParByKey(4, n -> n % 7, String::valueOf)
                .groupedWithin(100, Duration.ofMillis(5))
                .mapConcat(batch -> batch)
                .via(Text.unlines());
    }

    private int call(int n, Job job) throws IOException {
        if (n == job.victim) {
            job.reached.complete(true);
        }
        if ((n == job.victim && job.trouble == Trouble.FAILURE)
                || ThreadLocalRandom.current().nextInt(100) == 0) {
            retries.increment();
            throw new IOException("injected");
        }
        return n;
    }

    private static void require(boolean holds, long seed, String otherwise) {
        if (!holds) {
            throw new IllegalStateException("job " + seed + " " + otherwise);
        }
    }

    @Override
    public void close() {
        server.close();
    }

    @Override
    public String toString() {
        return "jobs of " + LINES + " lines, by trouble: " + played + "; " + retries + " failed calls";
    }
}
