package dev.runnel.runtime;

/// A running stream that its caller advances. It may be passed between threads, but not shared. Close it.
public interface Pull<A> extends AutoCloseable {
    /// Runs the stream until it has elements, fails or ends. The ending is repeated on every later call, and by then
    /// everything is released.
    Take<A> pull();

    /// Stops the stream, and releases what it holds.
    @Override
    void close();
}
