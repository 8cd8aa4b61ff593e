package dev.runnel.kafka;

import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingFunction;
import java.util.concurrent.atomic.AtomicBoolean;

/// One run of [Kafka#consume]: the two ends of the user's pipeline, and what they tell of how it ended.
///
/// A pipeline that ends cleanly has not always handled what it was given: a `take` or a `haltWhen` drops what was read
/// ahead. It has *drained* only if its records came to their end, nothing that crossed a thread was dropped, and the
/// reason was a graceful stop of the whole run.
final class Consumption<K, V> {
    private final Poller<K, V> poller;
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile boolean recordsEnded;
    private volatile boolean nothingDropped;
    private boolean stopped;

    Consumption(ConsumerSettings<K, V> settings, Scope scope) throws Exception {
        this.poller = new Poller<>(settings);
        poller.start();
        scope.onExit(exit -> poller.finish(endingOf(exit)));
    }

    Stream<Offset> through(ThrowingFunction<Stream<Received<K, V>>, Stream<Offset>> pipeline) throws Exception {
        return Require.notNull(pipeline.apply(records()), "the result of pipeline")
                .tap(offset -> offset.assignment.acknowledge(offset))
                .concat(noteStop());
    }

    private Stream<Received<K, V>> records() {
        // An emitted resource learns whether the elements made from it were handled, also beyond a boundary.
        return Stream.scoped(scope -> {
                    refuseSecondRun();
                    scope.onExit(exit -> nothingDropped = exit instanceof Exit.Success);
                    return poller;
                })
                .flatMap(_ -> poller.polls()
                        .flatMap(polled -> Stream.fromIterable(polled.records()).mapNotNull(polled::deliver))
                        .stoppable()
                        .onDone(() -> recordsEnded = true));
    }

    /// A second run would go on after the record that failed the first, and commit it. This is an error so that the
    /// `retry` which it is about cannot go round on it for ever.
    private void refuseSecondRun() {
        if (started.getAndSet(true)) {
            throw new AssertionError("the records of Kafka.consume can be run only once."
                    + " Put retry or repeat on the stream that consume returns");
        }
    }

    /// Emits nothing. A stoppable stream gets as far as its element only if no stop has been asked for.
    private Stream<Offset> noteStop() {
        return Stream.of(true)
                .stoppable()
                .onStart(() -> stopped = true)
                .tap(_ -> stopped = false)
                .flatMap(_ -> Stream.empty());
    }

    private Ending endingOf(Exit<?> exit) {
        if (!(exit instanceof Exit.Success)) {
            return Ending.ABANDONED;
        }
        return recordsEnded && nothingDropped && stopped ? Ending.DRAINED : Ending.SATISFIED;
    }
}
