package dev.runnel.io;

import static dev.runnel.io.Splits.everySplit;
import static dev.runnel.io.Splits.hex;
import static dev.runnel.io.Splits.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class TextTest {
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-32BE", "GB18030"})
    void textCutAnywhereSurvivesBothWays(String name) {
        Charset charset = Charset.forName(name);
        Random random = new Random(name.hashCode());
        String text = "a" + LinesTest.text(random, 100_000);
        List<String> pieces = new ArrayList<>();
        for (int from = 0, until; from < text.length(); from = until) {
            until = Math.min(text.length(), from + random.nextInt(2 << random.nextInt(13)));
            pieces.add(text.substring(from, until));
        }
        Bytes bytes = Bytes.of(text.getBytes(charset));
        Stream<Bytes> cut = Stream.fromIterable(Splits.random(bytes, random));

        assertThat(run(Stream.fromIterable(pieces), Text.encode(TextOptions.of(charset)))
                        .joined(Bytes::concat))
                .isEqualTo(Outcome.of(bytes));
        assertThat(whole(run(cut, Text.decode(TextOptions.of(charset))))).isEqualTo(Outcome.of(text));
        assertThat(run(cut, Text.lines(TextOptions.of(charset))).elements())
                .isEqualTo(text.lines().toList());
    }

    @Test
    void decodingDropsALeadingMarkAndKeepsCharactersWhole() {
        everySplit(Bytes.utf8("\uFEFF😀\r\n\uFEFF"), Text.decode(), outcome -> {
            assertThat(whole(outcome)).isEqualTo(Outcome.of("😀\r\n\uFEFF"));
            assertThat(outcome.elements().getFirst()).startsWith("😀");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"80", "e962", "c0af", "eda080", "f4908080", "f09f98"})
    void malformedBytesFailAfterTheTextBeforeThem(String bad) {
        everySplit(hex("61c3a9" + bad), Text.decode(), outcome -> {
            assertThat(whole(outcome).elements()).containsExactly("aé");
            assertThat(outcome.failure())
                    .startsWith("CharConversionException: the input is not UTF-8: found 0x")
                    .contains("at byte offset 3;", "TextOptions.of(charset)", "replacing()");
        });
    }

    @Test
    void replacingIsOptIn() {
        TextOptions lenient = TextOptions.UTF_8.replacing();
        everySplit(
                hex("61e90a62f09f"),
                Text.decode(lenient),
                outcome -> assertThat(whole(outcome)).isEqualTo(Outcome.of("a\uFFFD\nb\uFFFD")));
        everySplit(
                hex("61e90a62f09f"),
                Text.lines(lenient),
                outcome -> assertThat(outcome).isEqualTo(Outcome.of("a\uFFFD", "b\uFFFD")));
        assertThat(encoded(Text.encode(TextOptions.of(ISO_8859_1).replacing()), "é€"))
                .isEqualTo(Outcome.of(hex("e93f")));
    }

    @Test
    void readsWhatWindowsSaves() {
        everySplit(
                hex("fffe 6100 0d00 0a00 e900"),
                Text.lines(TextOptions.of(UTF_16)),
                outcome -> assertThat(outcome).isEqualTo(Outcome.of("a", "é")));
        everySplit(
                hex("fffe 0a01 0a00"),
                Text.lines(TextOptions.of(UTF_16LE)),
                outcome -> assertThat(outcome).isEqualTo(Outcome.of("Ċ")));
        everySplit(hex("80 0d0a e9 81"), Text.lines(TextOptions.of(WINDOWS)), outcome -> {
            assertThat(outcome.elements()).containsExactly("€");
            assertThat(outcome.failure()).contains("line 2 is not windows-1252: found 0x81 at byte offset 4");
        });
    }

    @Test
    void theLineLimitHoldsInAnyCharset() {
        Stream<Bytes> endless = Stream.repeatValue(Bytes.of("x".repeat(1000).getBytes(UTF_16LE)));
        assertThat(run(endless, Text.lines(TextOptions.of(UTF_16LE))).failure()).contains("limit of 16777216 bytes");
    }

    @Test
    void whatCannotBeWrittenFailsAfterTheTextBeforeIt() {
        Outcome<Bytes> unmappable = encoded(Text.encode(TextOptions.of(ISO_8859_1)), "a", "b😀");
        assertThat(unmappable.elements()).containsExactly(Bytes.utf8("ab"));
        assertThat(unmappable.failure()).contains("cannot write U+1F600 at character offset 2 in ISO-8859-1");

        assertThat(encoded(Text.encode(), "a\uD83D", "b").failure()).contains("U+D83D at character offset 1");
        assertThat(encoded(Text.encode(), "a\uD83D").failure()).contains("U+D83D at character offset 1");
        assertThat(encoded(Text.unlines(), "ab", "\uD83D\uDE00", "\uFFFD", "c\uDE00")
                        .failure())
                .contains("U+DE00 at character offset 9");
        assertThat(encoded(Text.unlines(), "a\uD83D", "\uDE00").failure()).contains("half a character");
    }

    @Test
    void aStatefulCharsetIsFinished() {
        Charset charset = Charset.forName("ISO-2022-JP");
        assertThat(encoded(Text.encode(TextOptions.of(charset)), "語", "語"))
                .isEqualTo(Outcome.of(Bytes.of("語語".getBytes(charset))));
    }

    @Test
    void unlinesEndsEveryLine() {
        assertThat(encoded(Text.unlines(), "a", "", "é")).isEqualTo(Outcome.of(Bytes.utf8("a\n\né\n")));
        assertThat(encoded(Text.unlines(TextOptions.UTF_8.withCrLf()), "a")).isEqualTo(Outcome.of(hex("610d0a")));
        assertThat(encoded(Text.unlines())).isEqualTo(Outcome.of(Bytes.empty()));
    }

    @Test
    void aLineIsPassedOnBeforeTheNextIsAskedFor() {
        assertThat(Stream.of("a").concat(Stream.never()).via(Text.unlines()).run(Header.line()))
                .isEqualTo("a");
    }

    @Test
    void refusesACharsetThatCannotDoTheJob() {
        assertThatIllegalArgumentException().isThrownBy(() -> Header.line(TextOptions.of(UTF_16)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Text.encode(TextOptions.of(Charset.forName("ISO-2022-CN"))));
    }

    private static Outcome<Bytes> encoded(Pipeline<String, Bytes> encoder, String... pieces) {
        return run(Stream.of(pieces), encoder).joined(Bytes::concat);
    }

    private static Outcome<String> whole(Outcome<String> outcome) {
        return outcome.joined(pieces -> String.join("", pieces));
    }
}
