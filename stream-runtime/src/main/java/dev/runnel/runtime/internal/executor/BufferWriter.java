package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.buffer.Lane;

/// Writes to one lane of a [Buffer].
public final class BufferWriter<A> extends Boundary<A> {
    private final Buffer<A> buffer;
    private final Lane lane = new Lane();

    BufferWriter(Buffer<A> buffer, Step<?, ?> served) {
        super(served);
        this.buffer = buffer;
    }

    @Override
    public boolean accept(A element) {
        return write(buffer, lane, element);
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        return buffer.isLossy() ? super.acceptAll(chunk, from) : writeAll(buffer, lane, chunk.drop(from));
    }
}
