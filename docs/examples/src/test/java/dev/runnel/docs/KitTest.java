package dev.runnel.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.testkit.LawChecker;
import dev.runnel.testkit.ManualSource;
import dev.runnel.testkit.Marbles;
import dev.runnel.testkit.Probe;
import dev.runnel.testkit.StreamTestExtension;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

class KitTest {
    /// JUnit runs the nested class as a test of its own.
    static void extension() {}

    @Nested
    // #region extension
    @ExtendWith(StreamTestExtension.class)
    class BackOffTest {
        @Test
        void givesUpAfterAnHour(VirtualTime time) {
            Stream<String> down = Stream.fail(new IOException("down"));
            Schedule<Object> anHour = Schedule.spaced(Duration.ofMinutes(1)).upTo(Duration.ofHours(1));

            Probe.of(down.retry(anHour)).expectFailure(IOException.class);

            assertEquals(Duration.ofHours(1), time.elapsed());
        }
    }
    // #endregion

    static void probe() throws Exception {
        VirtualTime.run(_ -> {
            // #region probe
            ManualSource<String> keys = new ManualSource<>();
            Probe<String> searches =
                    Probe.of(keys.stream().debounce(Duration.ofMillis(300)).take(1));

            searches.request();
            keys.expectDemand().emit("r", "ru", "run");
            searches.expectSilence(Duration.ofMillis(300)).expectNext("run").expectEnd();
            keys.expectCancelled();
            // #endregion
        });
    }

    static void marbles() throws Exception {
        try {
            VirtualTime.run(_ -> {
                // #region marbles
                Marbles marbles = Marbles.ofFrame(Duration.ofSeconds(1));

                marbles.expect(marbles.stream("ab---c---|").debounce(Duration.ofSeconds(2)), "---b--c--|");
                // #endregion
            });
        } catch (AssertionError mismatch) {
            IO.println(mismatch.getMessage());
        }
    }

    static void laws() {
        try {
            // #region laws
            LawChecker.<Integer>ofOperator(numbers -> numbers.mapChunks(chunk -> chunk.take(2)))
                    .check(List.of(1, 2, 3, 4, 5));
            // #endregion
        } catch (AssertionError broken) {
            IO.println(broken.getMessage());
        }
    }
}
