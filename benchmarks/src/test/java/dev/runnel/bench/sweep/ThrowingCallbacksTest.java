package dev.runnel.bench.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Stream;
import dev.runnel.testkit.VirtualTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// Every call of every callback in the table throws, one at a time. Virtual time finds hangs and leaks.
@Timeout(120)
class ThrowingCallbacksTest {
    @Test
    void theRunFailsWithWhatTheCallbackThrewAndReleasesItsSource() throws Exception {
        Class<?> check = new FaultyCallbacks().loadClass(Check.class.getName());

        Object faults = ((Callable<?>) check.getConstructor().newInstance()).call();

        assertThat((Integer) faults).as("faults planted").isGreaterThan(300);
    }

    /// Runs among the wrapped rows, and returns how many faults it has planted.
    public static class Check implements Callable<Integer> {
        private final List<String> problems = new ArrayList<>();

        @Override
        public Integer call() throws Exception {
            int faults = 0;
            for (Row row : Row.all()) {
                for (int call = 1; throwsAt(call, row); call++) {
                    faults++;
                }
            }
            assertThat(problems).isEmpty();
            return faults;
        }

        /// That is the job of `attempt`, and of `resumable` where its first call opens the stream.
        private static boolean isHandled(int call, Row row) {
            return row.name().equals("attempt") || (row.name().equals("resumable") && call == 1);
        }

        /// Returns false if the row makes fewer calls.
        private boolean throwsAt(int call, Row row) throws Exception {
            RuntimeException planted = new IllegalStateException("planted");
            AtomicInteger open = new AtomicInteger();
            Stream<Integer> input =
                    Stream.of(0, 1, 2).ensuring(open::decrementAndGet).onStart(open::incrementAndGet);
            FaultyCallbacks.plant(call, planted);

            Throwable thrown = catchThrowable(
                    () -> VirtualTime.run(_ -> row.runnel().apply(input, 3).runDrain()));

            boolean reached = FaultyCallbacks.calls() >= call;
            Throwable expected = reached && !isHandled(call, row) ? planted : null;
            if (thrown != expected || open.get() != 0) {
                problems.add("%s, call %d: threw %s, and left %d open".formatted(row, call, thrown, open.get()));
            }
            return reached;
        }
    }
}
