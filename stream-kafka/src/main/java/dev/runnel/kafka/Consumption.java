package dev.runnel.kafka;

import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingFunction;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// One run of [Kafka#consume]: the two ends of the user's pipeline, and what they tell of how it ended.
///
/// A pipeline that ends cleanly has not always handled what it was given: a `take`, a halt or a `catchAll` can
/// drop what was read ahead or collected. It has *drained* only if its records came to their end and nothing was cut
/// short.
final class Consumption<K, V> {
    private final Poller<K, V> poller;
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile boolean stopping;
    private volatile boolean recordsEnded;
    private volatile boolean cutShort;
    private volatile @Nullable Thread reader;

    Consumption(ConsumerSettings<K, V> settings, Scope scope) throws Exception {
        this.poller = new Poller<>(settings);
        poller.start();
        scope.onExit(exit -> poller.finish(endingOf(exit)));
    }

    Stream<Offset> through(ThrowingFunction<Stream<Received<K, V>>, Stream<Offset>> pipeline) throws Exception {
        return Require.notNull(pipeline.apply(records()), "the result of pipeline")
                .tap(offset -> offset.assignment.acknowledge(offset))
                .stopWith(this::endRecords)
                .onCutShort(this::noteCut);
    }

    private Stream<Received<K, V>> records() {
        return poller.polls()
                .flatMap(polled -> Stream.fromIterable(polled.records())
                        .mapNotNull(record -> stopping ? null : polled.deliver(record)))
                .stoppable()
                .onDone(() -> recordsEnded = true)
                .onStart(() -> {
                    refuseSecondRun();
                    reader = Thread.currentThread();
                });
    }

    /// A stop ends nothing else in the pipeline, or the work on a record could be cut off and look done.
    private void endRecords() {
        stopping = true;
        poller.endPolls();
    }

    /// A second run would go on after the record that failed the first, and commit it. This is an error so that the
    /// `retry` which it is about cannot go round on it for ever.
    private void refuseSecondRun() {
        if (started.getAndSet(true)) {
            throw new AssertionError("the records of Kafka.consume can be run only once."
                    + " Put retry or repeat on the stream that consume returns");
        }
    }

    /// On the records' own thread and before their end, a cut is that of a halt, or concerns one inner stream,
    /// or keeps them from ever ending.
    private void noteCut() {
        if (recordsEnded || !Thread.currentThread().equals(reader)) {
            cutShort = true;
        }
    }

    private Ending endingOf(Exit<?> exit) {
        if (!(exit instanceof Exit.Success)) {
            return Ending.ABANDONED;
        }
        return recordsEnded && !cutShort ? Ending.DRAINED : Ending.SATISFIED;
    }
}
