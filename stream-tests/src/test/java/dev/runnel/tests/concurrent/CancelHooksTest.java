package dev.runnel.tests.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("concurrent")
class CancelHooksTest {
    @ParameterizedTest
    @EnumSource
    void aHookCanBlockWhicheverThreadRunsIt(Crossing crossing) throws Exception {
        CountDownLatch reading = new CountDownLatch(1);
        CompletableFuture<Integer> deafCall = new CompletableFuture<>();
        Stream<Integer> upstream = Stream.scoped(scope -> {
            scope.onCancel(() -> {
                try {
                    Thread.sleep(1); // stands for a call that sends a server a request to cancel
                } finally {
                    deafCall.complete(0);
                }
            });
            reading.countDown();
            return deafCall.join();
        });
        Running<Long> running = crossing.apply(upstream, 2).fork(Sink.count());
        reading.await();
        assertThat(running.cancel()).isEqualTo(new Exit.Cancelled<>());
    }
}
