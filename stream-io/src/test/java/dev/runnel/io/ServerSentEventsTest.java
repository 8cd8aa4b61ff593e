package dev.runnel.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Stream;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSentEventsTest {
    private static final List<String> PARTS = List.of(
            "data", "data:", "data: ", "\ndata:", "id:", "id", "event: ", "events:", "retry:", "7", ":", " ", "x", "é",
            "🚀", "\0", "\uFEFF", "\u2028", "\n", "\n", "\r", "\r\n", "\n\n", "\r\r");

    @Test
    void followsTheStandard() {
        String text = "\uFEFFdata:one\r\ndata:  two\r\n\r\n: comment\nevent: ignored\nretry: 5\n\n"
                + "event: tick\rid: 7\rdata\rother: x\r\r" + "id: a\0\nretry: soon\ndata: a:b\n\n"
                + "data: unfinished\n";
        ServerSentEvent later = ServerSentEvent.of("a:b").withId("7").withRetry(Duration.ofMillis(5));

        assertThat(decode(Stream.of(Bytes.utf8(text))))
                .containsExactly(
                        ServerSentEvent.of("one\n two"),
                        new ServerSentEvent("tick", "", later.id(), later.retry()),
                        later);
    }

    @Test
    void everySplitOfAnyInputGivesWhatTheStandardSays() {
        Random random = new Random(1);
        int events = 0;
        for (int round = 0; round < 600; round++) {
            byte[] input = (text(random, 14) + "\n\n" + text(random, 3)).getBytes(UTF_8);
            if (round % 4 == 0) {
                input[random.nextInt(input.length)] = (byte) random.nextInt();
            }
            List<ServerSentEvent> expected = EventModel.parse(input);
            events += expected.size();
            for (Stream<Bytes> pieces : splits(Bytes.of(input))) {
                assertThat(decode(pieces)).as("round %d", round).isEqualTo(expected);
            }
        }
        assertThat(events).isGreaterThan(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uFEFFdata:é\r\r", "data\r\n\r\nid\n\r"})
    void everyCombinationOfBordersGivesTheSameEvents(String text) {
        Bytes input = Bytes.utf8(text);
        Outcome<ServerSentEvent> expected =
                Outcome.of(EventModel.parse(input.toArray()).getFirst());
        Splits.everySplit(
                input, ServerSentEvents.decode(), outcome -> assertThat(outcome).isEqualTo(expected));
    }

    @Test
    void noDataOrCommentCanForgeAField() {
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            String line = "a" + text(random, 4).replaceAll("[\r\n\0]", "");
            String data = text(random, 8);
            ServerSentEvent event =
                    new ServerSentEvent(" " + line, data, Optional.of(line), Optional.of(Duration.ofMillis(round)));
            Stream<Bytes> bytes = Stream.of(ServerSentEvents.comment(text(random, 8)))
                    .concat(Stream.of(event).via(ServerSentEvents.encode()));

            assertThat(decode(bytes))
                    .containsExactly(new ServerSentEvent(
                            event.type(), data.replaceAll("\r\n?", "\n"), event.id(), event.retry()));
        }
    }

    @Test
    void whatTheFormatCannotCarryIsRefused() {
        ServerSentEvent event = ServerSentEvent.of("");
        for (String forged : List.of("a\ndata: b", "a\rdata: b")) {
            assertThatThrownBy(() -> event.withType(forged)).hasMessageStartingWith("type ");
            assertThatThrownBy(() -> event.withId(forged)).hasMessageStartingWith("id ");
        }
        assertThatThrownBy(() -> event.withId("\0")).hasMessageStartingWith("id ");
        assertThatThrownBy(() -> event.withRetry(Duration.ofMillis(-1))).hasMessageStartingWith("retry ");
        assertThatThrownBy(() -> ServerSentEvents.decode(0)).hasMessageStartingWith("maxEventBytes ");
    }

    @Test
    void theLimitIsTheSameForEverySplitAndCommentsDoNotAddUp() {
        Bytes text = Bytes.utf8(":ping\n".repeat(3) + "data:a\ndata:bcd\n\ndata:a\ndata:bcde\n\n");
        for (Stream<Bytes> pieces : splits(text)) {
            assertThat(pieces.via(ServerSentEvents.decode(10))
                            .map(ServerSentEvent::data)
                            .catchSome(ProtocolException.class, _ -> Stream.of("too large"))
                            .runCollect())
                    .containsExactly("a\nbcd", "too large");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"no line end at all ", "data: no blank line\n"})
    void anEndlessEventFailsAtTheDefaultLimit(String piece) {
        assertThatThrownBy(() -> decode(Stream.repeatValue(Bytes.utf8(piece))))
                .hasMessageContaining("16777216 bytes; raise it with ServerSentEvents.decode(maxEventBytes)");
    }

    @Test
    void anEventJustUnderTheLimitMayComeInSmallPieces() {
        Stream<Bytes> pieces = Stream.of(Bytes.utf8("data:"))
                .concat(Stream.repeatValue(Bytes.utf8("sixteen letters.")).take(1_048_575))
                .concat(Stream.of(Bytes.utf8("\n\n")));
        assertThat(decode(pieces)).extracting(event -> event.data().length()).containsExactly(16 * 1_048_575);
    }

    @Test
    void anEventIsEmittedWithoutWaitingForMoreAndBeforeAFailure() {
        Stream<Bytes> failing = Stream.of(Bytes.utf8("data: a\r\r")).concat(Stream.fail(new IOException()));
        assertThat(failing.via(ServerSentEvents.decode()).runHead()).contains(ServerSentEvent.of("a"));
        assertThatThrownBy(() -> decode(failing)).hasCauseInstanceOf(IOException.class);
    }

    /// At each offset, and byte by byte.
    private static List<Stream<Bytes>> splits(Bytes bytes) {
        return Stream.range(0, bytes.size() + 1)
                .map(at -> Stream.of(bytes.slice(0, at), bytes.slice(at, bytes.size())))
                .prepend(List.of(Stream.range(0, bytes.size()).map(at -> bytes.slice(at, at + 1))))
                .runCollect();
    }

    private static String text(Random random, int mostParts) {
        return random.ints(random.nextInt(mostParts + 1), 0, PARTS.size())
                .mapToObj(PARTS::get)
                .collect(Collectors.joining());
    }

    private static List<ServerSentEvent> decode(Stream<Bytes> bytes) {
        return bytes.via(ServerSentEvents.decode()).runCollect();
    }
}
