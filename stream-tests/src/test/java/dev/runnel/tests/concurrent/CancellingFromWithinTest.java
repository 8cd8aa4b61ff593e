package dev.runnel.tests.concurrent;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("concurrent")
class CancellingFromWithinTest {
    @ParameterizedTest
    @EnumSource
    void aCallbackOnAnyThreadOfARunCanCancelIt(Crossing crossing) {
        CompletableFuture<Running<Long>> self = new CompletableFuture<>();
        Stream<Integer> upstream =
                Stream.iterate(0, x -> x + 1).tap(_ -> self.get().cancel());
        self.complete(crossing.apply(upstream, 2).fork(Sink.count()));
        assertThatThrownBy(self.join()::join).isInstanceOf(StreamInterruptedException.class);
    }
}
