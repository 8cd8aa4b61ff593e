package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.spi.Scheduler;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/// Makes a call under the test's virtual clock, on a thread that the clock does not wait for. For a fork that waits
/// for the network the clock would stand still, and no timeout could be tested.
final class Waiter<A> {
    private final FutureTask<A> call;
    private final Thread thread;

    Waiter(Callable<A> body) {
        Scheduler clock = Clock.scheduler();
        call = new FutureTask<>(() -> Clock.callWith(clock, body));
        thread = Thread.startVirtualThread(call);
    }

    void assertWaitsForTheServer() throws Exception {
        Eventually.eventually(() -> {
            assertThat(thread.getState()).isEqualTo(Thread.State.WAITING);
            assertThat(thread.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().equals(Exchange.class.getName()));
        });
    }

    A result() throws Exception {
        return call.get();
    }
}
