package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.internal.buffer.Buffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/// The operators' way to the buffer of a [StreamQueue], whose public face must not show it.
public final class Queues {
    private static final VarHandle BUFFER;

    static {
        try {
            BUFFER = MethodHandles.privateLookupIn(StreamQueue.class, MethodHandles.lookup())
                    .findVarHandle(StreamQueue.class, "buffer", Buffer.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(StreamQueue.class.getName(), e);
        }
    }

    private Queues() {}

    @SuppressWarnings("unchecked")
    public static <A> Buffer<A> bufferOf(StreamQueue<A> queue) {
        return (Buffer<A>) BUFFER.get(queue);
    }
}
