package dev.runnel.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Stream;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@Timeout(60)
class ProbeTest {
    @Nested
    @ExtendWith(StreamTestExtension.class)
    class InVirtualTime {
        @Test
        void pullsOneElementForEachExpectation() {
            AtomicInteger calls = new AtomicInteger();
            Probe<Integer> probe = Probe.of(Stream.repeatCallable(calls::incrementAndGet));
            assertThat(calls).hasValue(0);

            assertThat(probe.expectNext(1, 2).next()).isEqualTo(3);
            assertThat(calls).hasValue(3);
        }

        @Test
        void assertsSilenceTimesAndTheEnd() {
            Probe.of(Stream.tick(ofSeconds(5)).take(2))
                    .expectNext(0L)
                    .expectSilence(ofSeconds(5))
                    .expectNextAt(ofSeconds(5), 1L)
                    .expectEnd();
        }

        @Test
        void returnsTheExpectedFailure() {
            Exception failure = new IOException();

            assertThat(Probe.of(Stream.fail(failure)).expectFailure(IOException.class))
                    .isSameAs(failure);
        }

        @Test
        void aCancellationExceptionIsAFailureLikeAnyOther() {
            Probe.of(Stream.fail(new CancellationException())).expectFailure(CancellationException.class);
        }

        @Test
        void aMismatchShowsBothTimelines() {
            Probe<Long> probe = Probe.of(Stream.tick(ofSeconds(5))).expectNext(0L);

            assertThatThrownBy(() -> probe.expectNextAt(ofSeconds(4), 1L)).hasMessage("""
                    The stream did not do what was expected.
                      expected | actual
                      0        | 0s 0
                    > 4s 1     | 5s 1""");
        }

        @Test
        void everyExpectationCanFail() {
            Stream<Integer> late = Stream.of(1).delay(ofSeconds(1));

            assertThatThrownBy(() -> Probe.of(late).expectNext(2)).hasMessageContaining("1s 1");
            assertThatThrownBy(() -> Probe.of(late).expectSilence(ofSeconds(2))).hasMessageContaining("before 2s");
            assertThatThrownBy(() -> Probe.of(late).expectEnd()).hasMessageContaining("(end)");
            assertThatThrownBy(() -> Probe.of(late).expectFailure(Exception.class))
                    .hasMessageContaining("(failure");
            assertThatThrownBy(() -> Probe.of(Stream.never()).next()).hasMessageContaining("(nothing)");
            assertThatThrownBy(() -> Probe.of(Stream.fail(new IOException())).next())
                    .hasCauseInstanceOf(IOException.class);
        }

        @Test
        void aManualSourceTellsOfDemandAndCancellation(ManualSource<String> source) {
            Probe<String> probe = Probe.of(source.stream().take(2));
            assertThatThrownBy(source::expectDemand).hasMessageContaining("has not been started");

            probe.request();
            source.expectDemand();
            assertThatThrownBy(source::expectNoDemand).hasMessageContaining("is being asked");
            source.emit("a", "b", "c").expectNoDemand();
            assertThatThrownBy(source::expectCancelled).hasMessageContaining("waiting for its consumer");
            probe.expectNext("a", "b").expectEnd();

            source.expectCancelled();
            assertThat(source.unread()).isEqualTo(1);
        }

        @Test
        void aManualSourceFailsAfterItsElements(ManualSource<String> source) {
            source.emit("a").fail(new IOException());

            Probe.of(source.stream()).expectNext("a").expectFailure(IOException.class);
            assertThatThrownBy(source::expectCancelled).hasMessageContaining("read to its ending");
            assertThatThrownBy(() -> source.emit("b")).hasMessageContaining("has ended");
        }
    }

    @Test
    void worksInRealTimeToo() {
        ManualSource<String> source = new ManualSource<>();
        try (Probe<String> probe = Probe.of(source.stream().mapPar(2, String::toUpperCase))) {
            probe.expectSilence(ofMillis(10));
            source.expectDemand().emit("a", "b");
            probe.expectNext("A", "B");
        }
        source.expectCancelled();
    }
}
