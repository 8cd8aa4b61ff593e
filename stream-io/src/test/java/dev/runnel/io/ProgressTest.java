package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.runtime.Clock;
import dev.runnel.testkit.StreamTestExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

class ProgressTest {
    private final List<Progress> reports = new ArrayList<>();
    private final ProgressMeter meter = ProgressMeter.of(reports::add);
    private final Stream<Bytes> tenBytes = Stream.of("ab", "", "cde", "fghij").map(Bytes::utf8);

    @Test
    void reportsFromZeroToTheEndInEachRunAndPassesTheBytesOn() {
        Stream<Bytes> metered =
                tenBytes.via(meter.withTotal(10).withInterval(Duration.ZERO).pipeline());
        for (int run = 0; run < 2; run++) {
            reports.clear();
            assertThat(metered.runCollect()).isEqualTo(tenBytes.runCollect());
            assertThat(reports).extracting(it -> it.fraction().orElseThrow()).containsExactly(0.0, 0.2, 0.5, 1.0, 1.0);
            assertThat(reports).extracting(Progress::done).containsExactly(false, false, false, false, true);
        }
    }

    @Test
    @ExtendWith(StreamTestExtension.class)
    void reportsAtMostOnceInEachInterval() {
        Stream.repeatValue(Bytes.utf8("x"))
                .take(11)
                .tap(_ -> Clock.sleep(Duration.ofMillis(25)))
                .via(meter.pipeline())
                .runDrain();
        assertThat(reports).extracting(Progress::transferred).containsExactly(0L, 4L, 8L, 11L);
    }

    @Test
    void anUnknownTotalHasNoFractionUntilTheEnd() {
        tenBytes.via(meter.withInterval(Duration.ZERO).pipeline()).runDrain();
        assertThat(reports.removeLast()).isEqualTo(new Progress(10, OptionalLong.of(10), true));
        assertThat(reports).extracting(Progress::fraction).containsOnly(OptionalDouble.empty());
    }

    @Test
    void aWrongTotalIsNotHidden() {
        tenBytes.via(meter.withTotal(3).withInterval(Duration.ZERO).pipeline()).runDrain();
        assertThat(reports).extracting(it -> it.total().orElse(-1)).containsExactly(3L, 3L, -1L, -1L, 10L);

        tenBytes.via(meter.withTotal(20).pipeline()).runDrain();
        assertThat(reports.getLast().fraction()).hasValue(0.5);
    }

    @Test
    void anEmptyStreamGoesFromZeroToOne() {
        Stream.<Bytes>empty().via(meter.withTotal(0).pipeline()).runDrain();
        assertThat(reports).extracting(it -> it.fraction().orElseThrow()).containsExactly(0.0, 1.0);
    }

    @Test
    void aFailureOrAStopIsNotDone() {
        RuntimeException failure = new IllegalStateException();
        Pipeline<Bytes, Bytes> rarely = meter.withInterval(Duration.ofDays(1)).pipeline();
        assertThatThrownBy(tenBytes.concat(Stream.fail(failure)).via(rarely)::runDrain)
                .isSameAs(failure);
        assertThat(reports).extracting(Progress::transferred).containsExactly(0L, 10L);

        tenBytes.via(rarely).take(1).runDrain();
        assertThat(reports).noneMatch(Progress::done);
    }

    @Test
    void aMillionTinyPiecesKeepTheStackFlat() {
        Set<Long> depths = new HashSet<>();
        ProgressMeter sounding = ProgressMeter.of(progress -> {
            if (progress.transferred() % 100_000 == 2) {
                depths.add(StackWalker.getInstance().walk(frames -> frames.count()));
            }
        });
        Stream.repeatValue(Bytes.utf8("x"))
                .take(1_000_000)
                .via(sounding.withInterval(Duration.ZERO).pipeline())
                .runDrain();
        assertThat(depths).hasSize(1);
    }

    @Test
    void badArgumentsFailAtTheCall() {
        assertThatThrownBy(() -> ProgressMeter.of(null)).hasMessageStartingWith("listener ");
        assertThatThrownBy(() -> meter.withTotal(-1)).hasMessageStartingWith("bytes ");
        assertThatThrownBy(() -> meter.withInterval(Duration.ofMillis(-1))).hasMessageStartingWith("interval ");
        assertThatThrownBy(() -> new Progress(2, OptionalLong.of(1), false)).hasMessageStartingWith("transferred ");
    }
}
