package dev.runnel.bench.sweep;

import dev.runnel.bench.library.Library;
import java.util.Iterator;

/// How another library makes a row's input, an `In`, and consumes its output, an `Out`, in each [Setting]. A method
/// that takes a [Sum] returns when the stream has ended.
interface Peer<In, Out> {
    /// How many elements may wait between two threads.
    int CAPACITY = 256;

    Library library();

    In range(int size);

    /// The same numbers, each behind a callback.
    In singly(int size);

    void forEach(Out stream, Sum sum);

    void fold(Out stream, Sum sum);

    Iterator<?> iterator(Out stream);

    /// Subscribes to it as a publisher that has a thread of its own.
    void publish(Out stream, Sum sum);
}
