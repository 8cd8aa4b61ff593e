package dev.runnel.runtime;

import java.util.Iterator;

/// An iterator over a running stream. It closes itself at the end or on a failure; close it if you leave early.
public interface CloseableIterator<A> extends Iterator<A>, AutoCloseable {
    /// Stops the stream, and releases what it holds.
    @Override
    void close();
}
