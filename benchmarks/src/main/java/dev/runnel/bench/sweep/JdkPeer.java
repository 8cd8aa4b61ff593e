package dev.runnel.bench.sweep;

import dev.runnel.bench.library.Library;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Sequential JDK streams.
final class JdkPeer implements Peer<Stream<Integer>, Stream<?>> {
    static final Peer<Stream<Integer>, Stream<?>> JDK = new JdkPeer();

    private JdkPeer() {}

    @Override
    public Library library() {
        return Library.JDK;
    }

    @Override
    public Stream<Integer> range(int size) {
        return IntStream.range(0, size).boxed();
    }

    @Override
    public Stream<Integer> singly(int size) {
        // A `map` would keep the size known, and `count` would then skip the elements.
        return range(size).filter(_ -> true);
    }

    @Override
    public void forEach(Stream<?> stream, Sum sum) {
        try (stream) {
            stream.forEach(sum::add);
        }
    }

    @Override
    public void fold(Stream<?> stream, Sum sum) {
        try (stream) {
            stream.reduce(sum, Sum::add, (first, _) -> first);
        }
    }

    @Override
    public Iterator<?> iterator(Stream<?> stream) {
        return stream.iterator();
    }

    @Override
    public void publish(Stream<?> stream, Sum sum) {
        var publisher = new SubmissionPublisher<Object>(Runnable::run, CAPACITY);
        CompletableFuture<?> end = publisher.consume(sum::add);
        Thread.startVirtualThread(() -> {
            try (stream) {
                stream.forEach(publisher::submit);
                publisher.close();
            } catch (RuntimeException e) {
                publisher.closeExceptionally(e);
            }
        });
        end.join();
    }
}
