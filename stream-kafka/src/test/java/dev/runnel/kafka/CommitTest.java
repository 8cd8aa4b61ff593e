package dev.runnel.kafka;

import static dev.runnel.kafka.Topic.await;
import static dev.runnel.kafka.Topic.stop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What one member commits.
class CommitTest {
    enum Shape {
        MAP,
        MAP_PAR,
        MAP_PAR_BY_KEY,
        GROUPED_WITHIN,
        FILTER,
        MAP_PAR_UNORDERED,
        UNORDERED_IN_A_BATCH,
        GROUP_BY_KEY;

        ConsumerSettings<Integer, Integer> consumer(Topic topic) {
            return compareTo(MAP_PAR_UNORDERED) >= 0 ? topic.consumer().withOffsetsInAnyOrder() : topic.consumer();
        }

        Stream<Offset> of(Stream<Received<Integer, Integer>> records, ThrowingConsumer<Integer> action) {
            ThrowingFunction<Received<Integer, Integer>, Offset> handle = record -> {
                action.accept(record.value());
                return record.offset();
            };
            return switch (this) {
                case MAP -> records.map(handle);
                case MAP_PAR -> records.mapPar(8, handle);
                case MAP_PAR_BY_KEY -> records.mapParByKey(8, Received::key, handle);
                case GROUPED_WITHIN ->
                    records.groupedWithin(7, Duration.ofMillis(5))
                            .mapConcat(group ->
                                    Stream.fromIterable(group).map(handle).runCollect());
                case FILTER -> records.mapPar(8, handle).filter(offset -> offset.value() % 7 == 0);
                case MAP_PAR_UNORDERED -> records.mapParUnordered(8, handle);
                case UNORDERED_IN_A_BATCH ->
                    records.groupedWithin(30, Duration.ofMillis(5))
                            .flatMap(group -> Stream.fromIterable(group).mapParUnordered(8, handle));
                case GROUP_BY_KEY -> records.groupByKey(Received::key, (_, same) -> same.map(handle));
            };
        }
    }

    private final Queue<Integer> handled = new ConcurrentLinkedQueue<>();

    @ParameterizedTest
    @EnumSource
    void noCommitPassesARecordThatIsStillBeingHandled(Shape shape) throws Exception {
        Topic topic = Topic.of(1, 200);
        Stream<Offset> run = Kafka.consume(
                shape.consumer(topic),
                records -> shape.of(records, number -> {
                    if (number == 100) {
                        new CountDownLatch(1).await();
                    }
                }));
        try (Running<?> running = run.fork(Sink.drain())) {
            await(() -> topic.committed() > 90);
            Thread.sleep(200); // several more commits
            assertThat(running.cancel()).isInstanceOf(Exit.Cancelled.class);
        }
        assertThat(topic.committed()).isBetween(91L, 100L);
    }

    @ParameterizedTest
    @EnumSource
    void aGracefulStopCommitsExactlyWhatWasHandled(Shape shape) throws Exception {
        Topic topic = Topic.of(3, 6000);
        Stream<Offset> run = Kafka.consume(
                shape.consumer(topic).withCommitInterval(Duration.ofHours(1)),
                records -> shape.of(records, handled::add));
        CountDownLatch underWay = new CountDownLatch(10);
        CompletableFuture<Void> stopping = new CompletableFuture<>();
        try (Running<?> first = run.fork(Sink.forEach(_ -> {
            underWay.countDown();
            if (underWay.getCount() == 0) {
                stopping.completeOnTimeout(null, 300, TimeUnit.MILLISECONDS).get();
            }
        }))) {
            underWay.await();
            stop(first);
        }
        assertThat(topic.committed()).isEqualTo(handled.size());
        try (Running<?> second = run.fork(Sink.drain())) {
            await(() -> handled.size() >= 6000);
            stop(second);
        }
        assertThat(handled.stream().sorted().toList())
                .isEqualTo(Stream.range(0, 6000).runCollect());
        assertThat(topic.committed()).isEqualTo(6000);
    }

    @Test
    void aRetryOfTheWholeRunResumesAtTheRecordThatFailed() throws Exception {
        Topic topic = Topic.of(1, 20);
        AtomicBoolean failed = new AtomicBoolean();
        Kafka.consume(
                        topic.consumer(),
                        records -> Shape.MAP.of(records, number -> {
                            if (number == 7 && !failed.getAndSet(true)) {
                                throw new IllegalStateException();
                            }
                            handled.add(number);
                        }))
                .retry(Schedule.recurs(1))
                .take(20)
                .runDrain();
        assertThat(handled).containsExactlyElementsOf(Stream.range(0, 20).runCollect());
        assertThat(topic.committed()).isEqualTo(20);
    }

    @Test
    void aRetryOfTheRecordsIsRefusedRatherThanSkipOne() throws Exception {
        Topic topic = Topic.of(1, 20);
        Stream<Offset> run = Kafka.consume(
                topic.consumer(),
                records -> records.tap(record -> {
                            if (record.value() == 7) {
                                throw new IllegalStateException();
                            }
                        })
                        .retry(Schedule.spaced(Duration.ofMillis(1)))
                        .map(Received::offset));
        assertThatThrownBy(run::runDrain).hasMessageContaining("can be run only once");
        assertThat(topic.committed()).isEqualTo(7);
    }

    @Test
    void whatLetsAnOffsetPassWithoutItsWorkIsRefused() throws Exception {
        Topic topic = Topic.of(1, 20);
        Stream<Offset> tapped = Kafka.consume(
                topic.consumer(),
                records -> records.tapSink(Sink.collectAll())
                        .buffer(4)
                        .map(Received::offset)
                        .retry(Schedule.spaced(Duration.ofMillis(1))));
        Stream<Offset> halted = Kafka.consume(
                topic.consumer(), records -> records.map(Received::offset).haltAfter(Duration.ofHours(1)));

        Stream<Offset> split = Kafka.consume(
                topic.consumer(), records -> records.map(Received::offset).partition(_ -> true, s -> s, s -> s));

        Stream<Offset> unordered =
                Kafka.consume(topic.consumer(), records -> records.mapParUnordered(2, Received::offset));
        Stream<Offset> latest = Kafka.consume(
                topic.consumer(),
                records ->
                        records.zipLatest(Stream.of(1)).map(pair -> pair.first().offset()));

        assertThatThrownBy(unordered.take(5)::runDrain).hasMessageContaining("withOffsetsInAnyOrder");
        assertThatThrownBy(latest.take(5)::runDrain).hasMessageContaining("withOffsetsInAnyOrder");
        assertThatThrownBy(split.take(5)::runDrain).hasMessageStartingWith("broadcast and partition cannot be used");
        assertThatThrownBy(tapped.take(5)::runDrain).hasMessageStartingWith("tapSink cannot be used");
        assertThatThrownBy(halted.take(5)::runDrain).hasMessageStartingWith("haltWhen and haltAfter cannot be used");
        assertThat(topic.committed()).isZero();
    }

    @Test
    void whatATakeDropsIsNotCommitted() throws Exception {
        Topic topic = Topic.of(1, 200);
        Kafka.consume(
                        topic.consumer(),
                        records -> records.buffer(100).map(Received::offset).take(10))
                .runDrain();
        assertThat(topic.committed()).isEqualTo(10);
    }

    @Test
    void whatAnInterruptionDropsIsNotCommitted() throws Exception {
        Topic topic = Topic.of(1, 200);
        CompletableFuture<Boolean> enough = new CompletableFuture<>();
        long emitted = Kafka.consume(
                        topic.consumer(),
                        records -> records.groupedWithin(10, Duration.ofHours(1))
                                .filter(group -> group.getFirst().value() < 50)
                                .interruptWhen(Stream.fromFuture(enough))
                                .mapConcat(group -> group)
                                .map(Received::offset))
                .tap(_ -> enough.complete(true))
                .runCount();
        assertThat(topic.committed()).isEqualTo(emitted).isLessThan(200);
    }

    @Test
    void aFailureThatIsSwallowedDuringAStopCommitsNothingBeyondIt() throws Exception {
        Topic topic = Topic.of(1, 10);
        CountDownLatch reached = new CountDownLatch(1);
        Stream<Offset> run = Kafka.consume(
                topic.consumer(),
                records -> Shape.MAP_PAR
                        .of(records, number -> {
                            if (number == 5) {
                                reached.countDown();
                                Thread.sleep(300); // for the stop to end the records
                                throw new IllegalStateException();
                            }
                        })
                        .catchAll(_ -> Stream.empty()));
        try (Running<?> running = run.fork(Sink.drain())) {
            reached.await();
            stop(running);
        }
        assertThat(topic.committed()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"swallowed", "taken", "swallowed on a fork"})
    void aBatchThatIsDroppedDuringAStopIsNotCommitted(String how) throws Exception {
        Topic topic = Topic.of(1, 10);
        CountDownLatch collected = new CountDownLatch(10);
        Stream<Offset> run = Kafka.consume(topic.consumer(), records -> {
            Stream<Offset> offsets = records.map(Received::offset).tap(_ -> collected.countDown());
            return switch (how) {
                case "swallowed" -> failingBatches(offsets);
                case "taken" -> offsets.grouped(100).mapConcat(all -> all).take(3);
                default -> failingBatches(offsets).buffer(2);
            };
        });
        AtomicLong emitted = new AtomicLong();
        try (Running<?> running = run.fork(Sink.forEach(_ -> emitted.incrementAndGet()))) {
            collected.await();
            stop(running);
        }
        assertThat(topic.committed()).isEqualTo(emitted.get()).isLessThan(10);
    }

    @Test
    void aStopLetsTheOpenEndedSourcesInsideThePipelineFinishTheirWork() throws Exception {
        Topic topic = Topic.of(1, 20);
        Stream<Offset> run = Kafka.consume(
                topic.consumer(),
                records -> records.grouped(20)
                        .flatMap(batch -> Stream.fromIterable(batch)
                                .zipWith(Stream.tick(Duration.ofMillis(20)), (record, _) -> record))
                        .tap(record -> handled.add(record.value()))
                        .map(Received::offset));
        try (Running<?> running = run.fork(Sink.drain())) {
            await(() -> !handled.isEmpty());
            stop(running);
        }
        assertThat(handled).hasSize(20);
        assertThat(topic.committed()).isEqualTo(20);
    }

    private static Stream<Offset> failingBatches(Stream<Offset> offsets) {
        return offsets.groupedWithin(100, Duration.ofHours(1))
                .<Offset>mapConcat(_ -> {
                    throw new IllegalStateException("the database is down");
                })
                .catchAll(_ -> Stream.empty());
    }

    @Test
    void anOffsetThatGoesBackwardsFailsTheRunAndTakesTheCommitBack() throws Exception {
        Topic topic = Topic.of(1, 10);
        Stream<Offset> run = Kafka.consume(
                topic.consumer(),
                records -> records.map(Received::offset)
                        .grouped(10)
                        .mapConcat(all -> List.of(all.get(0), all.get(1), all.get(9), all.get(4)))
                        .tap(offset -> await(() -> offset.value() != 4 || topic.committed() == 10)));
        assertThatThrownBy(run::runDrain)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(topic.name() + "-0@4 came after offset 9");
        assertThat(topic.committed()).isEqualTo(2);
    }

    @Test
    void anOffsetThatIsRepeatedFailsTheRun() throws Exception {
        Topic topic = Topic.of(1, 10);
        Stream<Offset> run = Kafka.consume(
                topic.consumer(), records -> records.mapConcat(record -> List.of(record.offset(), record.offset())));
        assertThatThrownBy(run::runDrain).hasMessageContaining("at most once");
        assertThat(topic.committed()).isZero();
    }

    @Test
    void anEarlyOffsetThatIsRepeatedFailsTheRun() throws Exception {
        Topic topic = Topic.of(1, 10);
        Stream<Offset> run = Kafka.consume(
                topic.consumer().withOffsetsInAnyOrder(),
                records -> records.mapParUnordered(2, Received::offset)
                        .filter(offset -> offset.value() == 5)
                        .mapConcat(offset -> List.of(offset, offset)));

        assertThatThrownBy(run::runDrain).hasMessageContaining("at most once");
        assertThat(topic.committed()).isZero();
    }

    @Test
    void aFilterOfOffsetsInAnyOrderHoldsTheCommitAndFailsAtALimit() throws Exception {
        Topic topic = Topic.of(1, 200_020);
        Stream<Offset> run = Kafka.consume(
                topic.consumer().withOffsetsInAnyOrder(),
                records -> records.map(Received::offset).filter(offset -> offset.value() % 2 == 0));

        assertThatThrownBy(run::runDrain).hasMessageContaining("more than 100000 gaps");
        assertThat(topic.committed()).isEqualTo(1);
    }

    @Test
    void aGracefulStopCommitsNoOffsetThatWasLeftOutOfThoseInAnyOrder() throws Exception {
        Topic topic = Topic.of(1, 10);
        CountDownLatch emitted = new CountDownLatch(9);
        Stream<Offset> run = Kafka.consume(
                topic.consumer().withOffsetsInAnyOrder(),
                records -> records.mapParUnordered(2, Received::offset).filter(offset -> offset.value() != 4));

        try (Running<?> running = run.fork(Sink.forEach(_ -> emitted.countDown()))) {
            emitted.await();
            stop(running);
        }

        assertThat(topic.committed()).isEqualTo(4);
    }
}
