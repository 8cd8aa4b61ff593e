package dev.runnel.io.net;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.function.IntConsumer;

/// The JDK's [Selector].
final class SelectorDemultiplexer implements Demultiplexer {
    private final Selector selector;

    SelectorDemultiplexer() throws IOException {
        this.selector = Selector.open();
    }

    @Override
    public Watch watch(SelectableChannel channel, IntConsumer listener) throws IOException {
        if (channel.keyFor(selector) != null) {
            selector.selectNow(_ -> {}); // a cancelled key is in the way until the next selection
        }
        SelectionKey key = channel.register(selector, 0, listener);
        return new Watch() {
            @Override
            public void interest(int operations) {
                key.interestOps(operations);
            }

            @Override
            public void cancel() {
                key.cancel();
            }
        };
    }

    @Override
    public void await(long nanos) throws IOException {
        if (nanos <= 0) {
            selector.selectNow(SelectorDemultiplexer::dispatch);
        } else {
            selector.select(SelectorDemultiplexer::dispatch, Math.ceilDiv(nanos, 1_000_000));
        }
    }

    private static void dispatch(SelectionKey key) {
        int operations;
        try {
            operations = key.readyOps();
        } catch (CancelledKeyException _) {
            return; // another thread has just closed the channel
        }
        ((IntConsumer) key.attachment()).accept(operations);
    }

    @Override
    public void wakeUp() {
        selector.wakeup();
    }

    @Override
    public void close() throws IOException {
        selector.close();
    }
}
