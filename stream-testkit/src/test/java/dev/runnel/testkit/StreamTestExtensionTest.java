package dev.runnel.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;

@Timeout(60)
class StreamTestExtensionTest {
    @Test
    void failsTheTestsThatLeakAndNoOthers() {
        var results = EngineTestKit.engine("junit-jupiter")
                .selectors(DiscoverySelectors.selectClass(Sample.class))
                .configurationParameter("junit.jupiter.conditions.deactivate", "org.junit.*DisabledCondition")
                .execute()
                .testEvents();

        assertThat(results.succeeded().map(event -> event.getTestDescriptor().getDisplayName()))
                .containsExactly("sleeps(VirtualTime)");
        assertThat(results.failed().map(Object::toString))
                .hasSize(2)
                .allMatch(failure -> failure.contains("The test leaked"));
    }

    @Disabled("two of these fail on purpose; the test above runs them")
    @ExtendWith(StreamTestExtension.class)
    static class Sample {
        @Test
        void sleeps(VirtualTime time) throws InterruptedException {
            Clock.sleep(Duration.ofDays(1));
            assertThat(time.elapsed()).hasDays(1);
        }

        @Test
        void leaksAFork() {
            Stream.never().fork(Sink.drain());
        }

        @Test
        void leaksAResource() {
            Stream.of(1, 2).ensuring(() -> {}).iterator().next();
        }
    }
}
