package dev.runnel.kafka;

import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingFunction;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// One run of [Kafka#consume]: the two ends of the user's pipeline, and what they tell of how it ended.
///
/// A pipeline that ends cleanly has not always handled what it was given: a `take` or a `catchAll` can
/// drop what was read ahead or collected. It has *drained* only if its records came to their end and nothing was cut
/// short. Offsets in any order never stand for more than their own records.
final class Consumption<K, V> {
    private final Poller<K, V> poller;
    private final boolean anyOrder;
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile boolean stopping;
    private volatile boolean recordsEnded;
    private volatile boolean cutShort;

    private volatile @Nullable Thread reader;

    Consumption(ConsumerSettings<K, V> settings, Scope scope) throws Exception {
        this.anyOrder = settings.anyOrder;
        this.poller = new Poller<>(settings);
        poller.start();
        scope.onExit(exit -> poller.finish(endingOf(exit)));
    }

    Stream<Offset> through(ThrowingFunction<Stream<Received<K, V>>, Stream<Offset>> pipeline) throws Exception {
        return Require.notNull(pipeline.apply(records()), "the result of pipeline")
                .tap(offset -> offset.assignment.acknowledge(offset, anyOrder))
                .stopWith(this::endRecords)
                .onLooseEnd(this::note);
    }

    private Stream<Received<K, V>> records() {
        return poller.polls()
                .flatMap(polled -> Stream.fromIterable(polled.records())
                        .mapNotNull(record -> stopping ? null : polled.deliver(record)))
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

    /// A second run would go on after the record that failed the first, and commit it.
    private void refuseSecondRun() {
        if (started.getAndSet(true)) {
            throw refusal("the records of Kafka.consume can be run only once."
                    + " Put retry or repeat on the stream that consume returns");
        }
    }

    /// An error, so that no `catchAll` hides it and no `retry` goes round on it for ever.
    private static Error refusal(String message) {
        return new AssertionError(message);
    }

    private void note(LooseEnd end) {
        switch (end) {
            case CUT_SHORT -> noteCut();
            case OVERTAKING -> refuseUnlessInAnyOrder();
            case SIDE_SINK ->
                throw refusal("tapSink cannot be used in Kafka.consume: an offset would be committed before the sink"
                        + " has saved its record. Use Kafka.send, or groupedWithin and run the sink for each group");
            case BRANCHES ->
                throw refusal("broadcast and partition cannot be used in Kafka.consume: one branch's offset would"
                        + " commit what another has not handled. Do both kinds of work in one function");
            case HALT ->
                throw refusal("haltWhen and haltAfter cannot be used in Kafka.consume: they could cut off the work on a"
                        + " record so that it looks done. Put them on the stream that consume returns, or use"
                        + " interruptWhen or interruptAfter");
        }
    }

    private void refuseUnlessInAnyOrder() {
        if (!anyOrder) {
            throw refusal("mapParUnordered, groupByKey, a merge or a concurrent flatMap in Kafka.consume could let an"
                    + " offset commit a record that is still being handled. Use mapPar or mapParByKey; or use"
                    + " withOffsetsInAnyOrder() and emit every record's offset; or, if it is the work on one record"
                    + " or batch, run it to its end inside a map");
        }
    }

    /// On the records' own thread and before their end, a cut concerns one inner stream or keeps them from ever
    /// ending.
    private void noteCut() {
        if (recordsEnded || !Thread.currentThread().equals(reader)) {
            cutShort = true;
        }
    }

    private Ending endingOf(Exit<?> exit) {
        if (!(exit instanceof Exit.Success)) {
            return Ending.ABANDONED;
        }
        return recordsEnded && !cutShort && !anyOrder ? Ending.DRAINED : Ending.SATISFIED;
    }
}
