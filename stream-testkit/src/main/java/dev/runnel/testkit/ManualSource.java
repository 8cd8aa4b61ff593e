package dev.runnel.testkit;

import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.concurrent.StreamQueue;
import java.util.function.BooleanSupplier;

/// A source that a test feeds by hand, and asks what its consumer does. Under [VirtualTime] every call returns when
/// the consumer has reacted; otherwise expectations wait with Awaitility.
public final class ManualSource<A> {
    private enum State {
        NOT_STARTED("has not been started"),
        WANTED("is being asked for an element"),
        NOT_WANTED("is waiting for its consumer"),
        FINISHED("has been read to its ending"),
        CANCELLED("has been cancelled");

        private final String description;

        State(String description) {
            this.description = description;
        }
    }

    private final StreamQueue<A> queue = new StreamQueue<>(BufferStrategy.unbounded());
    private volatile State state = State.NOT_STARTED;

    /// Creates a source that has emitted nothing.
    public ManualSource() {}

    /// What the test emits, one element at a time. Run it once at a time.
    public Stream<A> stream() {
        return Stream.fromQueue(queue)
                .onStart(() -> state = State.WANTED)
                .onDone(() -> state = State.FINISHED)
                .tapError(_ -> state = State.FINISHED)
                .flatMap(element -> Stream.of(element)
                        .onStart(() -> state = State.NOT_WANTED)
                        .onDone(() -> state = State.WANTED))
                .ensuring(() -> state = state == State.FINISHED ? State.FINISHED : State.CANCELLED);
    }

    /// Emits `elements`. Those that nobody asks for yet wait.
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final ManualSource<A> emit(A... elements) {
        if (queue.hasEnded()) {
            throw new IllegalStateException("this source has ended");
        }
        Stream.of(elements).runForEach(queue::offer);
        Patience.settle();
        return this;
    }

    /// Ends the source after what it has emitted.
    public void end() {
        queue.end();
        Patience.settle();
    }

    /// Fails the source after what it has emitted.
    public void fail(Exception failure) {
        queue.fail(failure);
        Patience.settle();
    }

    /// How many of the emitted elements the consumer has not taken.
    public int unread() {
        Patience.settle();
        return queue.size();
    }

    /// Expects that the consumer is waiting for an element.
    public ManualSource<A> expectDemand() {
        return expect("demand", () -> state == State.WANTED && queue.size() == 0);
    }

    /// Expects that the consumer is not waiting for an element.
    public ManualSource<A> expectNoDemand() {
        return expect("no demand", () -> state != State.WANTED);
    }

    /// Expects that the source was closed before its ending: its consumer had enough, failed or was cancelled.
    public void expectCancelled() {
        expect("cancellation", () -> state == State.CANCELLED);
    }

    private ManualSource<A> expect(String what, BooleanSupplier condition) {
        if (!Patience.now(condition)) {
            throw new AssertionError("expected " + what + ", but the source " + state.description);
        }
        return this;
    }
}
