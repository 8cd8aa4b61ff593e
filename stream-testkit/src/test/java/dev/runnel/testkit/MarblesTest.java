package dev.runnel.testkit;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
@ExtendWith(StreamTestExtension.class)
class MarblesTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "|", "#", "-a--b-|", "(ab)-(c#)", "-[a, [b]]-{hello}--", "a 😀 |"})
    void aDiagramMatchesItsOwnStream(String diagram, Marbles marbles) {
        assertThatCode(() -> marbles.expect(marbles.stream(diagram), diagram)).doesNotThrowAnyException();
    }

    @Test
    void eachSymbolTakesAFrame() {
        Probe.of(Marbles.ofFrame(ofMillis(10)).stream("-a (bc) -{de}|"))
                .expectNextAt(ofMillis(10), "a")
                .expectNextAt(ofMillis(20), "b")
                .expectNextAt(ofMillis(20), "c")
                .expectNextAt(ofMillis(40), "de")
                .expectEnd();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a--b|", "-a-c|", "-a--|", "-a-b#", "-a-b-", "-a-b(c|)"})
    void anyDifferenceFails(String expected, Marbles marbles) {
        assertThatThrownBy(() -> marbles.expect(marbles.stream("-a-b|"), expected))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("expected", "actual", "\n> ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a", "a)", "[a", "a}", "|a", "(a-b)", "((a))"})
    void aMalformedDiagramIsRefusedWithThePlace(String diagram, Marbles marbles) {
        assertThatThrownBy(() -> marbles.stream(diagram))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(diagram, "at index");
    }
}
