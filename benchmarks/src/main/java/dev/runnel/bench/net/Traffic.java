package dev.runnel.bench.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Random;

/// What each connection sends and expects: messages of `size` bytes, from tapes that go round, with up to `inFlight`
/// unanswered. Connections start at different places, so a reply that goes to the wrong one is noticed.
record Traffic(Service service, int size, int inFlight, ByteBuffer requests, ByteBuffer replies) {
    private static final int LINE_BYTES = 16;

    static Traffic ping() {
        ByteBuffer tape = tape("ping".getBytes(US_ASCII));
        return new Traffic(Service.ECHO, 4, 1, tape, tape);
    }

    static Traffic echo(int size, int inFlight) {
        byte[] noise = new byte[size * (size > 4096 ? 7 : 251)];
        new Random(1).nextBytes(noise);
        ByteBuffer tape = tape(noise);
        return new Traffic(Service.ECHO, size, inFlight, tape, tape);
    }

    /// Each message is `count` lines of 16 bytes.
    static Traffic lines(int count) {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < 251 * count; line++) {
            random.ints(LINE_BYTES - 1, 'a', 'z' + 1).forEach(text::appendCodePoint);
            text.append('\n');
        }
        return new Traffic(
                Service.LINES,
                count * LINE_BYTES,
                1,
                tape(text.toString().getBytes(US_ASCII)),
                tape(Service.answer(text.toString()).getBytes(US_ASCII)));
    }

    private static ByteBuffer tape(byte[] content) {
        return ByteBuffer.allocateDirect(content.length).put(content).flip();
    }
}
