package dev.runnel.io;

import java.io.IOException;
import java.io.OutputStream;
/// An output stream of which only the writing of a block has to be spelled out.

abstract class BlockOutput extends OutputStream {
    @Override
    public abstract void write(byte[] array, int from, int count) throws IOException;

    @Override
    public final void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }
}
