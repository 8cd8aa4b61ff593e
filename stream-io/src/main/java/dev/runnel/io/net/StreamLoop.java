package dev.runnel.io.net;

/// A Reactor that serves connections in the stream style, with what they share on it.
record StreamLoop(Reactor reactor, Waker waker, Sweeper sweeper) {
    StreamLoop(Reactor reactor) {
        this(reactor, new Waker(reactor), new Sweeper(reactor));
    }
}
