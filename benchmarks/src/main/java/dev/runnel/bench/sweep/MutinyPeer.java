package dev.runnel.bench.sweep;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.library.Threads;
import io.smallrye.mutiny.Multi;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;

/// Mutiny.
final class MutinyPeer implements Peer<Multi<Integer>, Multi<?>> {
    static final Peer<Multi<Integer>, Multi<?>> MUTINY = new MutinyPeer();

    private MutinyPeer() {}

    static <A> Multi<A> buffered(Multi<A> multi) {
        return multi.runSubscriptionOn(Threads.VIRTUAL.executor()).emitOn(Threads.VIRTUAL.executor(), CAPACITY);
    }

    @Override
    public Library library() {
        return Library.MUTINY;
    }

    @Override
    public Multi<Integer> range(int size) {
        return Multi.createFrom().range(0, size);
    }

    @Override
    public Multi<Integer> singly(int size) {
        return range(size).map(x -> x);
    }

    @Override
    public void forEach(Multi<?> stream, Sum sum) {
        var end = new CompletableFuture<Sum>();
        stream.subscribe().with(sum::add, end::completeExceptionally, () -> end.complete(sum));
        end.join();
    }

    @Override
    public void fold(Multi<?> stream, Sum sum) {
        stream.collect().in(() -> sum, Sum::add).await().indefinitely();
    }

    @Override
    public Iterator<?> iterator(Multi<?> stream) {
        return stream.subscribe().asIterable().iterator();
    }

    /// Not `runSubscriptionOn`, which requests from another thread: `select().last` can miss that, and never end.
    @Override
    public void publish(Multi<?> stream, Sum sum) {
        CompletableFuture.runAsync(() -> forEach(stream, sum), Threads.VIRTUAL.executor())
                .join();
    }
}
