package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Framing;
import dev.runnel.io.Gzip;
import dev.runnel.io.Header;
import dev.runnel.io.Text;

class FramingAndGzip {
    static void frames() {
        // #region frames
        Framing framing = Framing.lengthPrefix(2);

        Stream.of("hi", "you")
                .map(Bytes::utf8)
                .via(framing.encode())
                .tap(wire -> IO.println("sent " + wire))
                .via(framing.decode())
                .runForEach(frame -> IO.println("got " + frame));
        // #endregion
    }

    static void limit() {
        // #region limit
        Stream.of(Bytes.utf8("GET / HTTP/1.1"))
                .via(Framing.lengthPrefix(4).decode())
                .map(Bytes::toHex)
                .catchAll(e -> Stream.of(e.getMessage()))
                .runForEach(IO::println);
        // #endregion
    }

    static void header() {
        // #region header
        Framing pairs = Framing.fixedSize(2);

        Stream.of(Bytes.utf8("version 2\r\nabcd"))
                .peel(Header.line(), (version, rest) -> rest.via(pairs.decode()).map(pair -> version + ": " + pair))
                .runForEach(IO::println);
        // #endregion
    }

    static void gzip() {
        // #region gzip
        Stream<Bytes> member = Stream.of("one", "two").via(Text.unlines()).via(Gzip.compress());

        IO.println(
                member.concat(member).via(Gzip.decompress()).via(Text.lines()).runCollect());
        // #endregion
    }
}
