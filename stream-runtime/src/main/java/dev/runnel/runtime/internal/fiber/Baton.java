package dev.runnel.runtime.internal.fiber;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A fork and its consumer that take turns: the fork sends a message, and the consumer answers it.
///
/// It is the *fork's turn* while there is no message, and the *consumer's turn* while there is one. Only the side whose
/// turn it is writes, so there is no race to lose, and a turn moves one cache line.
public final class Baton<M> {
    private final Doorbell forConsumer = new Doorbell(() -> this.message != null, 1);
    private final Doorbell forFork = new Doorbell(() -> this.message == null, 1);
    private volatile @Nullable M message;

    /// Waits for the consumer's turn, and returns the message. It stays until it is answered.
    public M receive(Fiber consumer) throws InterruptedException {
        forConsumer.await(consumer);
        return Objects.requireNonNull(message);
    }

    /// Ends the consumer's turn.
    public void answer() {
        message = null;
        forFork.ring();
    }

    /// Ends the fork's turn.
    public void send(M sent) {
        message = sent;
        forConsumer.ring();
    }

    /// Sends, and waits for the answer whatever happens.
    public void ask(Fiber fork, M sent, Fiber.Activity activity) {
        fork.mask();
        try {
            send(sent);
            if (!forFork.spin(fork)) {
                fork.waitMasked(() -> fork.as(activity, () -> forFork.park(fork)));
            }
        } finally {
            fork.unmask();
        }
    }
}
