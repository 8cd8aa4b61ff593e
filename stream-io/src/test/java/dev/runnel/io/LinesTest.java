package dev.runnel.io;

import static dev.runnel.io.Splits.everySplit;
import static dev.runnel.io.Splits.hex;
import static dev.runnel.io.Splits.run;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class LinesTest {
    private static final String MARK = "\uFEFF";
    private static final int LIMIT = 16 * 1024 * 1024;
    private static final List<String> TOKENS =
            List.of("a", "\n", "\n", "\r", "\r\n", "é", "語", "😀", "\uFFFD", MARK, "\0", "\u0085", "\u2028");

    static IntStream seeds() {
        return IntStream.range(0, 100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everySplitOfAShortTextGivesItsLines(int seed) {
        String text = text(new Random(seed), 7);
        everySplit(
                Bytes.utf8(text), Text.lines(), outcome -> assertThat(outcome).isEqualTo(model(text)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomSplitsOfALongTextGiveItsLinesAndThePlaceOfABadByte(int seed) {
        Random random = new Random(seed);
        String text = text(random, 30_000) + "x".repeat(random.nextInt(40_000)) + text(random, 30_000) + "\n";
        Bytes bytes = Bytes.utf8(text);
        List<Bytes> pieces = Splits.random(bytes, random);
        List<String> lines = model(text).elements();

        assertThat(run(Stream.fromIterable(pieces), Text.lines())).isEqualTo(model(text));
        assertThat(run(Stream.fromIterable(pieces).concat(Stream.of(hex("61ff"))), Text.lines()))
                .isEqualTo(new Outcome<>(lines, malformed(lines.size() + 1, "0xFF", bytes.size() + 1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\n\né\n", "a\r\n\r\né\r\n", "a\r\ré\r", "a\n\né", "a\n\ré\r\n", MARK + "a\n\né"})
    void everyWayToSaveAFileGivesTheSameLines(String text) {
        everySplit(
                Bytes.utf8(text), Text.lines(), outcome -> assertThat(outcome).isEqualTo(Outcome.of("a", "", "é")));
    }

    @Test
    void onlyALeadingMarkIsDropped() {
        assertLines("", Outcome.of());
        assertLines(MARK, Outcome.of());
        assertLines(MARK + "\n", Outcome.of(""));
        assertLines(MARK + MARK, Outcome.of(MARK));
        assertLines("\n" + MARK, Outcome.of("", MARK));
    }

    /// A stray continuation, Latin-1, an overlong form, a surrogate, a value past U+10FFFF, and cut characters.
    @ParameterizedTest
    @ValueSource(strings = {"800a62", "e90a62", "c0af", "eda080", "f4908080", "e8aa0a", "f09f98", "fffe"})
    void malformedBytesFailAfterTheLinesBeforeThem(String bad) {
        everySplit(hex("610d0a" + "efbfbd" + bad), Text.lines(), outcome -> {
            assertThat(outcome.elements()).containsExactly("a");
            assertThat(outcome.failure())
                    .startsWith("CharConversionException: line 2 is not UTF-8: found 0x")
                    .containsIgnoringCase("0x" + bad.substring(0, 2))
                    .contains("at byte offset 6;");
        });
    }

    @Test
    void aPositionCountsTheMark() {
        assertLines(hex("efbbbf61e9"), Text.lines(), new Outcome<>(List.of(), malformed(1, "0xE9", 4)));
        assertLines(hex("efbb"), Text.lines(), new Outcome<>(List.of(), malformed(1, "0xEF 0xBB", 0)));
    }

    @Test
    void namesUtf16() {
        for (var charset : List.of(UTF_16LE, UTF_16BE)) {
            everySplit(Bytes.of((MARK + "a\nb").getBytes(charset)), Text.lines(), outcome -> {
                assertThat(outcome.elements()).isEmpty();
                assertThat(outcome.failure()).contains("line 1", "TextOptions.of(StandardCharsets.UTF_16)");
            });
        }
    }

    @Test
    void malformedBytesAreAnIoException() {
        assertThatThrownBy(() -> Stream.of(hex("ff"))
                        .via(Text.lines())
                        .throwing(IOException.class)
                        .runDrain())
                .isInstanceOf(CharConversionException.class);
    }

    @Test
    void anUnfinishedLineIsNotEmittedBeforeAFailure() {
        Stream<Bytes> broken = Stream.of(Bytes.utf8("a\rb")).concat(Stream.fail(new IOException("cut")));
        assertThat(run(broken, Text.lines())).isEqualTo(new Outcome<>(List.of("a"), "IOException: cut"));
    }

    @Test
    void aLineDoesNotWaitForTheNextByte() {
        assertThat(Stream.of(Bytes.utf8("a\r"))
                        .concat(Stream.never())
                        .via(Text.lines())
                        .runHead())
                .contains("a");
    }

    @Test
    void aConsumerThatStopsNeverSeesALaterFailure() {
        assertThat(run(Stream.of(hex("610aff0a")), Text.lines().andThen(Pipeline.fromFunction(s -> s.take(1)))))
                .isEqualTo(Outcome.of("a"));
    }

    @Test
    void eachLineIsHandledBeforeTheNext() {
        Pipeline<String, String> twice = Pipeline.fromFunction(s -> s.flatMap(line -> Stream.of(line, line)));
        assertLines(Bytes.utf8("a\r\nb\nc"), Text.lines().andThen(twice), Outcome.of("a", "a", "b", "b", "c", "c"));
    }

    @Test
    void theLimitCountsNeitherLineEndsNorTheMark() {
        assertLines(
                Bytes.utf8(MARK + "a\r\nb\nc"),
                Text.lines(TextOptions.UTF_8.withMaxLineBytes(1)),
                Outcome.of("a", "b", "c"));
        assertLines(
                Bytes.utf8("ab\nabc\nd"),
                Text.lines(TextOptions.UTF_8.withMaxLineBytes(2)),
                new Outcome<>(List.of("ab"), tooLong(2, 2)));
        assertLines(
                Bytes.utf8("é"),
                Text.lines(TextOptions.UTF_8.withMaxLineBytes(1)),
                new Outcome<>(List.of(), tooLong(1, 1)));
    }

    @Test
    void aLongLineFailsWithoutWaitingForItsEnd() {
        Stream<Bytes> stalled = Stream.repeatValue(Bytes.utf8("x".repeat(1024)))
                .take(LIMIT / 1024)
                .concat(Stream.of(Bytes.utf8("x")))
                .concat(Stream.never());
        assertThat(run(stalled, Text.lines())).isEqualTo(new Outcome<>(List.of(), tooLong(1, LIMIT)));
    }

    @Test
    void aRaisedLimitAdmitsALongLineInTinyPiecesInLinearTime() {
        Stream<Bytes> pieces = Stream.repeatValue(Bytes.utf8("xy")).take(LIMIT / 2 + 1);
        assertThat(pieces.via(Text.lines(TextOptions.UTF_8.withMaxLineBytes(LIMIT + 2)))
                        .map(String::length)
                        .runCollect())
                .containsExactly(LIMIT + 2);
    }

    /// All of its lines at once would take several times the heap of the tests.
    @Test
    void oneHugeElementNeedsNoMoreMemory() {
        int count = 8_000_000;
        Stream<String> lines = Stream.of(Bytes.utf8("x\n".repeat(count))).via(Text.lines());

        assertThat(lines.run(Sink.sum(String::length))).isEqualTo(count);
        assertThat(Stream.repeatValue(0).zip(lines).runCount()).isEqualTo(count);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, Integer.MAX_VALUE})
    void refusesAnImpossibleLimit(int limit) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Text.lines(TextOptions.UTF_8.withMaxLineBytes(limit)))
                .withMessageContaining("maxLineBytes");
    }

    static String text(Random random, int leastBytes) {
        StringBuilder text = new StringBuilder();
        for (int size = 0; size < leastBytes; ) {
            String token = TOKENS.get(random.nextInt(TOKENS.size()));
            text.append(token);
            size += Bytes.utf8(token).size();
        }
        return text.toString();
    }

    private static Outcome<String> model(String text) {
        return new Outcome<>(
                text.substring(text.startsWith(MARK) ? 1 : 0).lines().toList(), "");
    }

    private static void assertLines(String text, Outcome<String> expected) {
        assertLines(Bytes.utf8(text), Text.lines(), expected);
    }

    private static void assertLines(Bytes bytes, Pipeline<Bytes, String> pipeline, Outcome<String> expected) {
        everySplit(bytes, pipeline, outcome -> assertThat(outcome).isEqualTo(expected));
    }

    private static String malformed(int line, String found, int offset) {
        return "CharConversionException: line " + line + " is not UTF-8: found " + found + " at byte offset " + offset
                + "; save it as UTF-8, name its charset with TextOptions.of(charset), or allow replacing()";
    }

    private static String tooLong(int line, int limit) {
        return "IOException: line " + line + " is longer than the limit of " + limit
                + " bytes; raise it with TextOptions.withMaxLineBytes";
    }
}
