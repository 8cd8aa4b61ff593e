package dev.runnel.io;

import static dev.runnel.io.Splits.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/// One target for each parser: `./dev fuzz NAME` gives it to Jazzer, and [FuzzTest] runs it on seeded input. Whatever
/// the bytes and however they are cut, a parser gives one outcome, fails only with a checked exception, and agrees
/// with a simple model.
public final class Fuzz {
    private static final List<Charset> CHARSETS = Stream.of(
                    "UTF-8", "UTF-8", "UTF-16LE", "UTF-32BE", "windows-1252", "Shift_JIS", "GB18030")
            .map(Charset::forName)
            .runCollect();

    static final Map<String, ThrowingConsumer<byte[]>> TARGETS = new TreeMap<>(Map.of(
            "lines", Fuzz::lines,
            "decode", Fuzz::decode,
            "gzip", Fuzz::gzip,
            "delimiter", Fuzz::delimiter,
            "lengthPrefix", Fuzz::lengthPrefix,
            "fixedSize", Fuzz::fixedSize,
            "header", Fuzz::header,
            "events", Fuzz::events));

    private static String chosen = "";

    private Fuzz() {}

    /// Jazzer calls this once, with its `--target_args`.
    public static void fuzzerInitialize(String[] arguments) {
        assertThat(TARGETS.keySet()).as("the targets").contains(arguments);
        chosen = arguments[0];
    }

    public static void fuzzerTestOneInput(byte[] data) throws Exception {
        TARGETS.get(chosen).accept(data);
    }

    private static void lines(byte[] data) {
        TextOptions options = TextOptions.of(CHARSETS.get(choice(data, CHARSETS.size())));
        Outcome<String> strict = parse(rest(data), Text.lines(options), UnaryOperator.identity());
        Outcome<String> lenient = parse(rest(data), Text.lines(options.replacing()), UnaryOperator.identity());
        Outcome<String> text = decoded(rest(data), options);

        assertThat(strict.failure().isEmpty()).isEqualTo(text.failure().isEmpty());
        assertThat(lenient.failure()).isEmpty();
        assertThat(lenient.elements().subList(0, strict.elements().size())).isEqualTo(strict.elements());
        if (strict.failure().isEmpty()) {
            assertThat(strict.elements())
                    .isEqualTo(text.elements().getFirst().lines().toList());
        }
    }

    private static void decode(byte[] data) {
        Charset charset = CHARSETS.get(choice(data, CHARSETS.size()));
        Outcome<String> outcome = decoded(rest(data), TextOptions.of(charset));
        try {
            String text = charset.newDecoder().decode(rest(data).asByteBuffer()).toString();
            assertThat(outcome).isEqualTo(Outcome.of(text.replaceFirst("\\A\uFEFF", "")));
        } catch (IOException _) {
            assertThat(outcome.failure()).startsWith("CharConversionException");
        }
    }

    /// The input stands for itself, for the rest of a member after a header, and for content.
    private static void gzip(byte[] data) throws IOException {
        Bytes member = Bytes.concat(
                Stream.of(rest(data)).via(Gzip.compress(choice(data, 10))).runCollect());
        assertThat(inflated(member)).isEqualTo(Outcome.of(rest(data)));
        for (Bytes before : List.of(Bytes.empty(), member.slice(0, 3), member.slice(0, 10), member)) {
            Bytes input = Bytes.concat(List.of(before, rest(data)));
            Outcome<Bytes> outcome = inflated(input);
            if (outcome.failure().isEmpty()) {
                try (InputStream model = new GZIPInputStream(new ByteArrayInputStream(input.toArray()))) {
                    assertThat(outcome).isEqualTo(Outcome.of(Bytes.of(model.readAllBytes())));
                }
            }
        }
    }

    private static void delimiter(byte[] data) {
        int size = 1 + choice(data, 5);
        if (rest(data).size() < size) {
            return;
        }
        Bytes delimiter = rest(data).slice(0, size);
        Bytes input = rest(data).slice(size, rest(data).size());
        List<String> model = new ArrayList<>(
                List.of(Pattern.compile(latin1(delimiter), Pattern.LITERAL).split(latin1(input), -1)));
        if (model.getLast().isEmpty()) {
            model.removeLast();
        }
        List<String> fitting =
                model.stream().takeWhile(frame -> frame.length() <= 20).toList();

        Outcome<Bytes> outcome = frames(input, Framing.delimiter(delimiter).withMaxFrameBytes(20));
        assertThat(outcome.elements()).map(Fuzz::latin1).isEqualTo(fitting);
        assertThat(outcome.failure().isEmpty()).isEqualTo(fitting.equals(model));
    }

    private static void lengthPrefix(byte[] data) {
        ByteOrder order = choice(data, 16) < 8 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        assertReversible(rest(data), Framing.lengthPrefix(1 + choice(data, 8), order));
    }

    private static void fixedSize(byte[] data) {
        assertReversible(rest(data), Framing.fixedSize(1 + choice(data, 20)));
    }

    private static void header(byte[] data) {
        int count = choice(data, 4);
        Sink<Bytes, String> header = Header.bytes(count)
                .flatMap(
                        first -> Header.line(TextOptions.of(ISO_8859_1)).map(line -> latin1(first) + "|" + line + "|"));
        Outcome<String> outcome = parse(
                rest(data),
                Pipeline.fromFunction(input -> input.peel(
                        header, (head, body) -> body.map(Fuzz::latin1).prepend(List.of(head)))),
                Fuzz::asOneText);

        String text = latin1(rest(data));
        if (text.length() <= count) {
            assertThat(outcome.failure()).startsWith("EOFException");
        } else {
            String after = text.substring(count).replaceFirst("\r\n|\r|\n|\\z", "|");
            assertThat(outcome).isEqualTo(Outcome.of(text.substring(0, count) + "|" + after));
        }
    }

    private static void events(byte[] data) {
        Outcome<ServerSentEvent> outcome = parse(Bytes.of(data), ServerSentEvents.decode(), UnaryOperator.identity());
        assertThat(outcome).isEqualTo(new Outcome<>(EventModel.parse(data), ""));

        Outcome<ServerSentEvent> limited = parse(Bytes.of(data), ServerSentEvents.decode(20), UnaryOperator.identity());
        assertThat(outcome.elements().subList(0, limited.elements().size())).isEqualTo(limited.elements());
        assertThat(limited.failure().isEmpty() ? limited : outcome).isEqualTo(outcome);

        String text = new String(data, UTF_8);
        assertThat(Stream.of(ServerSentEvent.of(text))
                        .via(ServerSentEvents.encode())
                        .via(ServerSentEvents.decode())
                        .runCollect())
                .containsExactly(ServerSentEvent.of(text.replaceAll("\r\n?", "\n")));
    }

    private static void assertReversible(Bytes input, Framing framing) {
        Outcome<Bytes> outcome = frames(input, framing);
        Bytes encoded = Bytes.concat(
                Stream.fromIterable(outcome.elements()).via(framing.encode()).runCollect());
        assertThat(encoded).isEqualTo(input.slice(0, encoded.size()));
        assertThat(outcome.failure().isEmpty()).isEqualTo(encoded.equals(input));
    }

    private static Outcome<Bytes> frames(Bytes input, Framing framing) {
        return parse(input, framing.decode(), UnaryOperator.identity());
    }

    private static Outcome<Bytes> inflated(Bytes input) {
        return parse(input, Gzip.decompress(), outcome -> outcome.joined(Bytes::concat));
    }

    private static Outcome<String> decoded(Bytes input, TextOptions options) {
        return parse(input, Text.decode(options), Fuzz::asOneText);
    }

    private static Outcome<String> asOneText(Outcome<String> outcome) {
        return outcome.joined(pieces -> String.join("", pieces));
    }

    private static <A> Outcome<A> parse(Bytes input, Pipeline<Bytes, A> parser, UnaryOperator<Outcome<A>> normal) {
        Outcome<A> whole = normal.apply(run(Stream.of(input), parser));
        Stream<Bytes> single = Stream.range(0, input.size()).map(at -> input.slice(at, at + 1));
        Stream<Bytes> random = Stream.fromIterable(Splits.random(input, new Random(input.hashCode())));
        assertThat(normal.apply(run(single, parser)))
                .as("%s byte by byte", input)
                .isEqualTo(whole);
        assertThat(normal.apply(run(random, parser))).as("%s in pieces", input).isEqualTo(whole);
        return whole;
    }

    /// The first byte chooses the settings.
    private static int choice(byte[] data, int among) {
        return data.length == 0 ? 0 : (data[0] & 0xFF) % among;
    }

    private static Bytes rest(byte[] data) {
        return Bytes.of(data, Math.min(1, data.length), data.length);
    }

    private static String latin1(Bytes bytes) {
        return new String(bytes.toArray(), ISO_8859_1);
    }
}
