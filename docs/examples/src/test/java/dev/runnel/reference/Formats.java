package dev.runnel.reference;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Digest;
import dev.runnel.io.Framing;
import dev.runnel.io.Gzip;
import dev.runnel.io.Header;
import dev.runnel.io.ProgressMeter;
import dev.runnel.io.Text;
import java.time.Duration;

class Formats {

    @Entry(of = Text.class, readsAhead = "The rest of one piece, and an unfinished character")
    static void textDecode() {
        Bytes word = Bytes.utf8("café");

        IO.println(
                Stream.of(word.slice(0, 4), word.slice(4, 5)).via(Text.decode()).runCollect());
    }

    @Entry(of = Text.class, readsAhead = "The rest of one piece, and an unfinished line")
    static void textLines() {
        IO.println(Stream.of(Bytes.utf8("one\r\nt"), Bytes.utf8("wo"))
                .via(Text.lines())
                .runCollect());
    }

    @Entry(of = Text.class)
    static void textEncode() {
        Stream.of("a", "é").via(Text.encode()).runForEach(IO::println);
    }

    @Entry(of = Text.class)
    static void textUnlines() {
        Stream.of("a", "b").via(Text.unlines()).runForEach(IO::println);
    }

    @Entry(of = Framing.class, readsAhead = "The rest of one piece, and an unfinished frame")
    static void framingDecode() {
        Stream.of(Bytes.utf8("a;b"), Bytes.utf8("c;"))
                .via(Framing.delimiter(Bytes.utf8(";")).decode())
                .runForEach(IO::println);
    }

    @Entry(of = Framing.class)
    static void framingEncode() {
        Stream.of(Bytes.utf8("abc")).via(Framing.lengthPrefix(2).encode()).runForEach(IO::println);
    }

    @Entry(of = Header.class, readsAhead = "The rest of one piece, which is left over")
    static void headerBytes() {
        IO.println(Stream.of(Bytes.utf8("PK and more")).run(Header.bytes(2)));
    }

    @Entry(of = Header.class, readsAhead = "The rest of one piece, which is left over")
    static void headerLine() {
        Stream.of(Bytes.utf8("name\nAda\nBo"))
                .peel(Header.line(), (title, rest) -> rest.via(Text.lines()).map(row -> title + "=" + row))
                .runForEach(IO::println);
    }

    @Entry(of = Gzip.class, readsAhead = "What the deflater holds, until upstream waits or ends")
    static void gzipCompress() {
        Stream<Bytes> packed = Stream.of(Bytes.utf8("a".repeat(10_000))).via(Gzip.compress());

        IO.println("under 100 bytes: " + (packed.run(Sink.sum(Bytes::size)) < 100));
    }

    @Entry(of = Gzip.class, readsAhead = "The rest of one compressed piece")
    static void gzipDecompress() {
        Stream<Bytes> member = Stream.of("one").via(Text.unlines()).via(Gzip.compress());

        IO.println(
                member.concat(member).via(Gzip.decompress()).via(Text.lines()).runCollect());
    }

    @Entry(of = Digest.class)
    static void digestSha256() {
        IO.println(Stream.of(Bytes.utf8("abc")).run(Digest.sha256()).toHex());
    }

    @Entry(of = Digest.class)
    static void digestOf() {
        IO.println(Stream.of(Bytes.utf8("abc")).run(Digest.of("SHA-224")).toHex());
    }

    @Entry(of = ProgressMeter.class)
    static void progressMeterPipeline() {
        ProgressMeter meter = ProgressMeter.of(
                        progress -> IO.println(progress.transferred() + (progress.done() ? ", done" : "")))
                .withInterval(Duration.ZERO);

        Stream.of("ab", "cde").via(Text.encode()).via(meter.pipeline()).runDrain();
    }
}
