package dev.runnel.io;

import static dev.runnel.io.Splits.everySplit;
import static dev.runnel.io.Splits.hex;
import static dev.runnel.io.Splits.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class FramingTest {
    private static final int LIMIT = 16 * 1024 * 1024;
    private static final Framing OVERLAPPING = Framing.delimiter(Bytes.utf8("aab"));

    static List<Framing> framings() {
        return List.of(OVERLAPPING, Framing.lengthPrefix(4), Framing.lengthPrefix(8, ByteOrder.LITTLE_ENDIAN));
    }

    @ParameterizedTest
    @MethodSource("framings")
    void framesOfAnySizeSurviveRandomSplits(Framing framing) {
        Random random = new Random(1);
        List<Bytes> frames = Splits.random(Bytes.utf8("ab aa ".repeat(200_000)), random);
        Bytes encoded =
                Bytes.concat(Stream.fromIterable(frames).via(framing.encode()).runCollect());

        assertThat(run(Stream.fromIterable(Splits.random(encoded, random)), framing.decode()))
                .isEqualTo(new Outcome<>(frames, ""));
    }

    @Test
    void everySplitGivesTheSameFrames() {
        assertFrames(OVERLAPPING, "61616162 616162 6161", "", "61", "", "6161");
        assertFrames(Framing.delimiter(hex("00")), "6100", "", "61");
        assertFrames(Framing.fixedSize(3), "010203 040506", "", "010203", "040506");
        assertFrames(Framing.lengthPrefix(2), "0002 6162 0000", "", "6162", "");
        assertFrames(Framing.lengthPrefix(3, ByteOrder.LITTLE_ENDIAN), "010000 61", "", "61");
        assertFrames(Framing.lengthPrefix(1), "", "");
    }

    @Test
    void truncationFailsAfterTheFramesBeforeIt() {
        String truncated = "EOFException: frame 2 is truncated: the input ends after ";
        assertFrames(Framing.fixedSize(2), "0102 03", truncated + "1 of the 2 bytes of its content", "0102");
        assertFrames(Framing.lengthPrefix(2), "0001 61 00", truncated + "1 of the 2 bytes of its prefix", "61");
        assertFrames(Framing.lengthPrefix(1), "01 61 03", truncated + "0 of the 3 bytes of its content", "61");
    }

    @Test
    void anUnfinishedFrameIsNotEmittedBeforeAFailure() {
        Stream<Bytes> broken = Stream.of(Bytes.utf8("xaaby")).concat(Stream.fail(new IOException("cut")));
        assertThat(run(broken, OVERLAPPING.decode())).isEqualTo(new Outcome<>(List.of(hex("78")), "IOException: cut"));
    }

    @Test
    void theLimitCountsNeitherDelimiterNorPrefix() {
        assertFrames(OVERLAPPING.withMaxFrameBytes(1), "78616162 7878616162", tooLong(2, 1), "78");
        assertFrames(Framing.lengthPrefix(2).withMaxFrameBytes(1), "000178 0002", tooLong(2, 1), "78");
        assertFrames(Framing.lengthPrefix(8), "ffffffffffffffff", tooLong(1, LIMIT));
    }

    @Test
    void aLongFrameFailsWithoutWaitingForItsEnd() {
        Stream<Bytes> endless = Stream.repeatValue(Bytes.utf8("a".repeat(1000)));
        assertThat(run(endless, OVERLAPPING.decode()).failure()).isEqualTo(tooLong(1, LIMIT));
        assertThat(run(
                                Stream.of(hex("01000001")).concat(Stream.never()),
                                Framing.lengthPrefix(4).decode())
                        .failure())
                .isEqualTo(tooLong(1, LIMIT));
        assertThatThrownBy(() -> endless.run(Header.line())).hasMessageContaining("limit of 16777216 bytes");
    }

    @Test
    void aFrameAtTheLimitArrivesInTinyPiecesInLinearTime() {
        Stream<Bytes> pieces = Stream.repeatValue(Bytes.utf8("aaaa")).take(LIMIT / 4);
        Framing nearMisses = Framing.delimiter(Bytes.utf8("a".repeat(1023) + "b"));
        for (Stream<Bytes> frames : List.of(
                pieces.via(nearMisses.decode()),
                pieces.via(Framing.fixedSize(LIMIT).decode()),
                pieces.prepend(List.of(hex("01000000")))
                        .via(Framing.lengthPrefix(4).decode()))) {
            assertThat(frames.map(Bytes::size).runCollect()).containsExactly(LIMIT);
        }
    }

    @Test
    void aPrefixAloneTakesNoMemory() {
        Framing generous = Framing.lengthPrefix(4).withMaxFrameBytes(1_000_000_000);
        assertThat(run(Stream.of(hex("30000000 61")), generous.decode()).failure())
                .contains("1 of the 805306368");
    }

    @Test
    void oneHugeElementNeedsNoMoreMemory() {
        Stream<Bytes> frames = Stream.of(Bytes.of(new byte[4_000_000]))
                .via(Framing.fixedSize(1).decode());
        assertThat(Stream.repeatValue(0).zip(frames).runCount()).isEqualTo(4_000_000);
    }

    @Test
    void aFrameThatWouldNotBeReadBackIsNotWritten() {
        assertThat(refusal(OVERLAPPING, "xaab")).contains("frame 2 would be cut by a delimiter at its byte 1");
        assertThat(refusal(Framing.delimiter(Bytes.utf8("aa")), "a")).contains("at its byte 0");
        assertThat(refusal(Framing.fixedSize(2), "x")).contains("frame 2 has 1 bytes instead of 2");
        assertThat(refusal(Framing.lengthPrefix(1), "x".repeat(256))).contains("too many for a 1-byte prefix");
        assertThat(refusal(Framing.lengthPrefix(1), "x".repeat(255))).isEmpty();
        assertThat(refusal(OVERLAPPING.withMaxFrameBytes(2), "xyz")).isEqualTo(tooLong(2, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"é\n", "é\r\n", "é\r", "\uFEFFé\n"})
    void aHeaderLineLeavesTheRest(String start) {
        everySplit(Bytes.utf8(start + "x\n\r"), peeled(Header.line().map(Bytes::utf8)), outcome -> {
            assertThat(outcome.elements().getFirst()).isEqualTo(Bytes.utf8("é"));
            assertThat(outcome.joined(Bytes::concat)).isEqualTo(Outcome.of(Bytes.utf8("éx\n\r")));
        });
    }

    @Test
    void headerBytesLeaveTheRest() {
        everySplit(hex("0102030405"), peeled(Header.bytes(2)), outcome -> {
            assertThat(outcome.elements().getFirst()).isEqualTo(hex("0102"));
            assertThat(outcome.joined(Bytes::concat)).isEqualTo(Outcome.of(hex("0102030405")));
        });
        everySplit(
                hex("0102"),
                peeled(Header.bytes(3)),
                outcome -> assertThat(outcome.failure())
                        .isEqualTo("EOFException: the input ends after 2 of the 3 header bytes"));
    }

    @Test
    void aHeaderDoesNotWaitForWhatFollows() {
        Stream<Bytes> quiet = Stream.of(Bytes.utf8("a\r\n")).concat(Stream.never());
        assertThat(quiet.run(Header.line())).isEqualTo("a");
        assertThat(quiet.run(Header.bytes(3))).isEqualTo(Bytes.utf8("a\r\n"));
    }

    @Test
    void headersRepeatUnderTransduce() {
        Sink<Bytes, Bytes> message = Header.line().flatMap(size -> Header.bytes(Integer.parseInt(size)));
        assertThat(Stream.of(Bytes.utf8("2\r\nab1\nc0\n")).transduce(message).runCollect())
                .containsExactly(Bytes.utf8("ab"), Bytes.utf8("c"), Bytes.empty());
    }

    @Test
    void refusesImpossibleSettings() {
        assertThatIllegalArgumentException().isThrownBy(() -> Framing.delimiter(Bytes.empty()));
        assertThatIllegalArgumentException().isThrownBy(() -> Framing.fixedSize(0));
        assertThatIllegalArgumentException().isThrownBy(() -> Framing.lengthPrefix(9));
        assertThatIllegalArgumentException().isThrownBy(() -> OVERLAPPING.withMaxFrameBytes(0));
        assertThatIllegalArgumentException().isThrownBy(() -> Header.bytes(-1));
    }

    private static Pipeline<Bytes, Bytes> peeled(Sink<Bytes, Bytes> header) {
        return Pipeline.fromFunction(input -> input.peel(header, (head, rest) -> rest.prepend(List.of(head))));
    }

    private static String refusal(Framing framing, String second) {
        return run(Stream.of(Bytes.utf8("ok"), Bytes.utf8(second)), framing.encode())
                .failure();
    }

    private static void assertFrames(Framing framing, String input, String failure, String... frames) {
        Outcome<Bytes> expected =
                new Outcome<>(Stream.of(frames).map(Splits::hex).runCollect(), failure);
        everySplit(hex(input), framing.decode(), outcome -> assertThat(outcome).isEqualTo(expected));
    }

    private static String tooLong(int frame, int limit) {
        return "IOException: frame " + frame + " is longer than the limit of " + limit
                + " bytes; raise it with Framing.withMaxFrameBytes";
    }
}
