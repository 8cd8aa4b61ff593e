package dev.runnel.internal.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Receiver;

/// One upstream, running ahead of its consumer on a fork.
public final class Buffering {
    private Buffering() {}

    public static <A> Node<A> buffer(Node<A> upstream, BufferStrategy strategy, String operator) {
        return Receiver.fromCrew(operator, strategy, crew -> crew.spawn(upstream, crew.newWriter()));
    }
}
