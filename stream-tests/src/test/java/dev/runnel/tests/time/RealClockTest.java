package dev.runnel.tests.time;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// The few tests of the real clock. Each asserts that something happens, or a lower bound; none how soon.
@Tag("concurrent")
class RealClockTest {
    @Test
    void deadlinesFireWhileEveryCarrierIsBusy() {
        Stream<Integer> spinning = Stream.repeatValue(1).filter(_ -> false);
        Stream<Integer> everywhere = Stream.mergeAll(Collections.nCopies(16, spinning));

        assertThat(everywhere.interruptAfter(ofMillis(20)).runCount()).isZero();
        assertThat(everywhere
                        .concat(Stream.of(1))
                        .timeoutTo(ofMillis(20), Stream.of(2))
                        .runCollect())
                .containsExactly(2);
        assertThat(everywhere.prepend(List.of(1)).groupedWithin(2, ofMillis(20)).runHead())
                .contains(Chunk.of(1));
        assertThat(everywhere.prepend(List.of(1)).debounce(ofMillis(20)).runHead())
                .contains(1);
    }

    @Test
    void nothingComesEarly() {
        long start = System.nanoTime();

        Stream.tick(ofMillis(5)).take(3).runDrain();
        Stream.of(1).delay(ofMillis(10)).runDrain();
        Stream.range(0, 20).throttle(1000, ofSeconds(1)).runDrain();

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(ofMillis(30));
    }

    @Test
    void aCancellationHookThatBlocksHoldsUpNoOtherDeadline() {
        Stream<Integer> timingOut = Stream.<Integer>never().timeoutTo(ofMillis(5), Stream.of(1));
        List<Integer> inHook = new ArrayList<>();
        Stream<Integer> hooked = Stream.unwrapScoped(scope -> {
            scope.onCancel(() -> timingOut.runForEach(inHook::add));
            return Stream.never();
        });

        assertThat(hooked.timeoutTo(ofMillis(100), Stream.of(2)).runCollect()).containsExactly(2);
        assertThat(inHook).containsExactly(1);
    }
}
