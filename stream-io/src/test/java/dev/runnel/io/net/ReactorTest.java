package dev.runnel.io.net;

import static dev.runnel.io.Eventually.holds;
import static dev.runnel.io.Eventually.next;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ReactorTest {
    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    private final BlockingQueue<Throwable> failures = new LinkedBlockingQueue<>();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final List<Pipe> pipes = new ArrayList<>();
    private Reactor reactor;

    @BeforeEach
    void start() throws IOException {
        reactor = Reactor.start(Demultiplexer.open(), failures::add);
    }

    @AfterEach
    void close() throws IOException {
        reactor.close();
        for (Pipe pipe : pipes) {
            pipe.sink().close();
            pipe.source().close();
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void handlersTimersAndTasksShareOnePlatformThread() throws Exception {
        Reader reader = new Reader();
        Thread.startVirtualThread(() -> reactor.execute(() -> log("task"))).join();
        assertThat(next(events)).isEqualTo("task");
        reactor.register(reader, OP_READ);
        reader.send('a');
        assertThat(next(events)).isEqualTo("a");
        reactor.schedule(ofMillis(1), () -> log("timer " + reactor.isCurrent()));

        assertThat(next(events)).isEqualTo("timer true");
        assertThat(threads).singleElement().matches(thread -> !thread.isVirtual());
        assertThat(reactor.isCurrent()).isFalse();
    }

    @Test
    void aHandlerThatThrowsIsClosedAndReportedAndTheRestGoOn() throws Exception {
        Reader broken = new Reader();
        Reader sound = new Reader();
        Registration registration = reactor.register(broken, OP_READ);
        reactor.register(sound, OP_READ);
        broken.send('!');
        assertThat(next(failures)).hasMessage("broken");
        assertThat(next(events)).isEqualTo("detached: broken");
        sound.send('a');

        assertThat(next(events)).isEqualTo("a");
        assertThat(broken.channel().isOpen()).isFalse();
        assertThat(registration.isActive()).isFalse();
    }

    @Test
    void aTaskOrTimerThatThrowsIsReported() throws Exception {
        reactor.execute(() -> {
            throw new StackOverflowError("task");
        });
        assertThat(next(failures)).hasMessage("task");
        reactor.schedule(Duration.ZERO, () -> {
            throw new IOException("timer");
        });
        assertThat(next(failures)).hasMessage("timer");
    }

    @Test
    void whatIsIgnoredWaitsUntilItIsWatchedAgain() throws Exception {
        Reader reader = new Reader();
        Registration registration = reactor.register(reader, OP_READ);
        registration.ignore(OP_READ);
        reader.send('a');
        reactor.schedule(ofMillis(20), () -> log("later"));
        assertThat(next(events)).isEqualTo("later");
        registration.watch(OP_READ);
        assertThat(next(events)).isEqualTo("a");
    }

    @Test
    void anUnregisteredChannelStaysOpenAndCanComeBackAtOnce() throws Exception {
        Reader reader = new Reader() {
            @Override
            public void detached(Throwable failure) throws IOException {
                log("open: " + channel().isOpen());
                reactor.register(this, OP_READ);
            }
        };
        Registration first = reactor.register(reader, OP_READ);
        reader.send('a');
        assertThat(next(events)).isEqualTo("a");
        first.unregister();
        first.close();
        reader.send('b');

        assertThat(List.of(next(events), next(events))).containsExactly("open: true", "b");
    }

    @Test
    void aHandlerThatClosesItsChannelIsDetached() throws Exception {
        Reader reader = new Reader();
        reactor.register(reader, OP_READ);
        reader.pipe.sink().close();
        assertThat(next(events)).isEqualTo("detached");
    }

    @Test
    void tasksAndTimersThatRepeatForeverStarveNothingAndKeepTheStackFlat() throws Exception {
        Set<Integer> depths = ConcurrentHashMap.newKeySet();
        AtomicInteger rounds = new AtomicInteger();
        reactor.execute(new Runnable() {
            @Override
            public void run() {
                if (rounds.incrementAndGet() <= 1000) {
                    depths.add(Thread.currentThread().getStackTrace().length);
                }
                reactor.execute(this);
            }
        });
        scheduleForever();
        holds(() -> rounds.get() > 1000);
        reactor.schedule(ofMillis(5), () -> log("timer"));
        assertThat(next(events)).isEqualTo("timer");
        Reader reader = new Reader();
        reactor.register(reader, OP_READ);
        reader.send('a');

        assertThat(next(events)).isEqualTo("a");
        assertThat(depths).hasSize(1);
    }

    @Test
    void noPostIsLostOrReorderedWhileTheReactorFallsAsleep() throws Exception {
        List<CompletableFuture<Void>> posters = new ArrayList<>();
        for (int poster = 0; poster < 3; poster++) {
            Runnable posting = () -> {
                List<Integer> seen = new ArrayList<>();
                for (int round = 0; round < 2000; round++) {
                    reactor.execute(seen::clear);
                    reactor.execute(() -> seen.add(1));
                    CompletableFuture.runAsync(() -> seen.add(2), reactor).join();
                    assertThat(seen).containsExactly(1, 2);
                }
            };
            posters.add(CompletableFuture.runAsync(posting, task -> new Thread(task).start()));
        }
        for (CompletableFuture<Void> poster : posters) {
            poster.get();
        }
    }

    @Test
    void closingRunsWhatWasPostedAndClosesEveryChannel() throws Exception {
        List<Reader> readers = List.of(new Reader(), new Reader());
        for (Reader reader : readers) {
            reactor.register(reader, OP_READ);
        }
        reactor.schedule(ChronoUnit.FOREVER.getDuration(), () -> log("timer"));
        reactor.execute(() -> log("task"));
        Thread.currentThread().interrupt();
        reactor.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(events).containsExactly("task", "detached", "detached");
        assertThat(readers).noneMatch(reader -> reader.channel().isOpen());
        assertThat(threads).noneMatch(Thread::isAlive);
        var rejected = assertThatExceptionOfType(RejectedExecutionException.class);
        rejected.isThrownBy(() -> reactor.execute(() -> {}));
        rejected.isThrownBy(() -> reactor.schedule(Duration.ZERO, () -> {}));
        rejected.isThrownBy(() -> reactor.register(new Reader(), OP_READ));
    }

    @Test
    void aTaskCanCloseItsOwnReactor() throws Exception {
        reactor.register(new Reader(), OP_READ);
        reactor.execute(reactor::close);
        assertThat(next(events)).isEqualTo("detached");
    }

    @Test
    void timersRunInOrderOnTheDemultiplexersClock() throws Exception {
        Scripted script = new Scripted();
        try (Reactor scripted = Reactor.start(script, failures::add)) {
            Timer first = scripted.schedule(ofHours(1), () -> log("first"));
            scripted.schedule(ofHours(2), () -> log("third"));
            scripted.schedule(ofHours(1), () -> log("second"));
            Timer cancelled = scripted.schedule(ofHours(1), () -> log("cancelled"));
            assertThat(cancelled.cancel()).isTrue();
            assertThat(cancelled.cancel()).isFalse();
            script.advance(ofHours(1));
            assertThat(List.of(next(events), next(events))).containsExactly("first", "second");
            assertThat(first.cancel()).isFalse();
            scripted.execute(() -> log("not yet"));
            assertThat(next(events)).isEqualTo("not yet");
            script.advance(ofHours(1));
            assertThat(next(events)).isEqualTo("third");
        }
    }

    @Test
    void aDemultiplexerThatFailsClosesEverything() throws Exception {
        Scripted script = new Scripted();
        Reader reader = new Reader();
        try (Reactor scripted = Reactor.start(script, failures::add)) {
            scripted.register(reader, OP_READ);
            script.steps.add(() -> {
                throw new IllegalStateException("no more");
            });
            assertThat(next(failures)).hasMessage("no more");
            assertThat(next(events)).isEqualTo("detached");
        }
        assertThat(reader.channel().isOpen()).isFalse();
    }

    @Test
    void anInterruptThatATaskLeavesIsCleared() throws Exception {
        CompletableFuture.runAsync(() -> Thread.currentThread().interrupt(), reactor)
                .get();
        reactor.execute(() -> log("interrupted: " + Thread.currentThread().isInterrupted()));
        assertThat(next(events)).isEqualTo("interrupted: false");
    }

    @Test
    void badArgumentsAreNamed() throws Exception {
        Reader reader = new Reader();
        var refused = assertThatIllegalArgumentException();
        refused.isThrownBy(() -> reactor.register(reader, OP_WRITE)).withMessageStartingWith("operations must");
        reactor.register(reader, OP_READ);
        refused.isThrownBy(() -> reactor.register(reader, OP_READ)).withMessageStartingWith("handler must");
        refused.isThrownBy(() -> reactor.schedule(ofMillis(-1), () -> {})).withMessageStartingWith("delay must");
    }

    private void scheduleForever() {
        reactor.schedule(Duration.ZERO, this::scheduleForever);
    }

    private void log(String event) {
        threads.add(Thread.currentThread());
        events.add(event);
    }

    /// Logs each character from a pipe, and throws at an exclamation mark.
    private class Reader implements EventHandler {
        final Pipe pipe = Pipe.open();

        Reader() throws IOException {
            pipes.add(pipe);
        }

        void send(char character) throws IOException {
            pipe.sink().write(ByteBuffer.wrap(new byte[] {(byte) character}));
        }

        @Override
        public SelectableChannel channel() {
            return pipe.source();
        }

        @Override
        public void ready(Registration registration, int operations) throws IOException {
            ByteBuffer one = ByteBuffer.allocate(1);
            if (pipe.source().read(one) < 0) {
                pipe.source().close();
            } else if (one.get(0) == '!') {
                throw new IOException("broken");
            } else {
                log(Character.toString(one.get(0)));
            }
        }

        @Override
        public void detached(Throwable failure) throws IOException {
            log(failure == null ? "detached" : "detached: " + failure.getMessage());
        }
    }

    /// Nothing is ever ready, and time moves only when it is told to.
    private static final class Scripted implements Demultiplexer, Demultiplexer.Watch {
        final BlockingQueue<Runnable> steps = new LinkedBlockingQueue<>();

        /// It wraps around within the first hour.
        private volatile long now = Long.MAX_VALUE - 1;

        void advance(Duration duration) {
            steps.add(() -> now += duration.toNanos());
        }

        @Override
        public void await(long nanos) throws IOException {
            try {
                if (nanos > 0) {
                    steps.take().run();
                }
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
        }

        @Override
        public void wakeUp() {
            steps.add(() -> {});
        }

        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public Watch watch(SelectableChannel channel, IntConsumer listener) {
            return this;
        }

        @Override
        public void interest(int operations) {}

        @Override
        public void cancel() {}

        @Override
        public void close() {}
    }
}
