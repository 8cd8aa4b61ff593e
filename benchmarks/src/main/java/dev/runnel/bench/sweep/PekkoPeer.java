package dev.runnel.bench.sweep;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.library.Pekko;
import java.util.Iterator;
import org.apache.pekko.NotUsed;
import org.apache.pekko.stream.Attributes;
import org.apache.pekko.stream.javadsl.AsPublisher;
import org.apache.pekko.stream.javadsl.Keep;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.stream.javadsl.StreamConverters;

/// Pekko Streams, which always runs on threads of its own.
final class PekkoPeer implements Peer<Source<Integer, NotUsed>, Source<?, ?>> {
    static final Peer<Source<Integer, NotUsed>, Source<?, ?>> PEKKO = new PekkoPeer();

    private static final Attributes BUFFERS = Attributes.inputBuffer(CAPACITY, CAPACITY);

    private PekkoPeer() {}

    private static <A, M> M run(Source<A, ?> source, Sink<A, M> sink) {
        return source.toMat(sink, Keep.right()).withAttributes(BUFFERS).run(Pekko.SYSTEM);
    }

    @Override
    public Library library() {
        return Library.PEKKO;
    }

    @Override
    public Source<Integer, NotUsed> range(int size) {
        return Source.range(0, size - 1);
    }

    @Override
    public Source<Integer, NotUsed> singly(int size) {
        return range(size).map(x -> x);
    }

    @Override
    public void forEach(Source<?, ?> stream, Sum sum) {
        run(stream, Sink.foreach(sum::add)).toCompletableFuture().join();
    }

    @Override
    public void fold(Source<?, ?> stream, Sum sum) {
        run(stream, Sink.fold(sum, Sum::add)).toCompletableFuture().join();
    }

    @Override
    public Iterator<?> iterator(Source<?, ?> stream) {
        return run(stream, StreamConverters.asJavaStream()).iterator();
    }

    @Override
    public void publish(Source<?, ?> stream, Sum sum) {
        ReactorPeer.REACTOR.forEach(run(stream, Sink.asPublisher(AsPublisher.WITHOUT_FANOUT)), sum);
    }
}
