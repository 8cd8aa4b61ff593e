package dev.runnel.reference;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Gzip;
import dev.runnel.io.Text;
import dev.runnel.runtime.Chunk;
import java.util.List;

class Pipelines {
    @Entry(forks = "If its operators do", readsAhead = "As far as its operators do", verifyForks = false)
    static void fromFunction() {
        Pipeline<String, String> tidy =
                Pipeline.fromFunction(lines -> lines.map(String::strip).changes());

        IO.println(Stream.of(" a", "a ", "b").via(tidy).runCollect());
    }

    @Entry(readsAhead = "As far as the operator does")
    static void of() {
        Pipeline<String, String> twice = Pipeline.of(() -> (word, out) -> out.emitAll(List.of(word, word)));

        IO.println(Stream.of("a", "b").via(twice).runCollect());
    }

    @Entry(forks = "The body, only if it is pulled", readsAhead = "As far as the body does", verifyForks = false)
    static void generate() {
        Pipeline<String, String> pairs = Pipeline.generate((in, out) -> {
            for (String key = in.read(); key != null; key = in.read()) {
                out.write(key + "=" + in.read());
            }
        });

        IO.println(Stream.of("a", "1", "b", "2").via(pairs).runCollect());
    }

    @Entry(forks = "If the channel does", readsAhead = "As far as the channel does", verifyForks = false)
    static void fromChannel() {
        Channel<Chunk<String>, Chunk<Integer>, String> sizes = Channel.of((in, out) -> {
            for (Chunk<String> chunk = in.read(); chunk != null; chunk = in.read()) {
                out.write(Chunk.of(chunk.size()));
            }
            return "done";
        });

        IO.println(Stream.of("a", "b").via(Pipeline.fromChannel(sizes)).runCollect());
    }

    @Entry
    static void andThen() {
        Pipeline<Bytes, String> gzippedLines = Gzip.decompress().andThen(Text.lines());

        IO.println(Stream.of(Bytes.utf8("a\nb"))
                .via(Gzip.compress())
                .via(gzippedLines)
                .runCollect());
    }

    @Entry(
            forks = "A pipeline made by `generate` or `fromFunction`, where the sink is fed, as by `zip` or `tapSink`",
            readsAhead = "As far as the pipeline does",
            verifyForks = false)
    static void into() {
        Sink<Bytes, Long> lines = Text.lines().into(Sink.count());

        IO.println(Stream.of(Bytes.utf8("a\nb\n")).run(lines.zip(Sink.sum(Bytes::size))));
    }

    @Entry
    static void toChannel() {
        IO.println(Stream.of(Bytes.utf8("hello\n"))
                .toChannel()
                .pipeTo(Text.lines().toChannel())
                .runCollect()
                .first());
    }
}
