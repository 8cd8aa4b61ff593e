package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;

import dev.runnel.Sink;
import dev.runnel.Stream;
import java.util.Locale;
import reactor.adapter.JdkFlowAdapter;

/// How a row is fed and consumed. Each setting differs from the first in one respect. A run returns a sum of its
/// elements' hash codes.
public enum Setting {
    /// 10,000 elements in big chunks, into a callback, on a platform thread.
    BASE,
    TEN,
    /// Ten million, or as many as take about a second.
    HUGE,
    /// From a source that computes one element at a time.
    SINGLY,
    SINK,
    ITERATOR,
    /// Runnel's publisher has a thread of its own, so the peers get one too.
    PUBLISHER,
    VIRTUAL;

    public long runnel(Row row, int size) {
        Stream<Integer> input = this == SINGLY ? Stream.range(0, size).map(x -> x) : Stream.range(0, size);
        Stream<?> stream = row.runnel().apply(input, size);
        Sum sum = new Sum();
        switch (this) {
            case SINK -> stream.run(Sink.fold(sum, Sum::add));
            case ITERATOR -> sum.addAll(stream.iterator());
            case PUBLISHER -> REACTOR.forEach(JdkFlowAdapter.flowPublisherToFlux(stream.toPublisher()), sum);
            default -> stream.runForEach(sum::add);
        }
        return sum.value();
    }

    <Out> long rival(Rival<Out> rival, int size) {
        Peer<?, Out> peer = rival.peer();
        Out stream = rival.form().apply(size, this == SINGLY);
        Sum sum = new Sum();
        switch (this) {
            case SINK -> peer.fold(stream, sum);
            case ITERATOR -> sum.addAll(peer.iterator(stream));
            case PUBLISHER -> peer.publish(stream, sum);
            default -> peer.forEach(stream, sum);
        }
        return sum.value();
    }

    /// Whether the peers rank as they do in [#BASE]. The others add a cost that differs much from peer to peer, or
    /// take away a shortcut.
    boolean ranksAsBase() {
        return this == HUGE || this == SINK || this == VIRTUAL;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
