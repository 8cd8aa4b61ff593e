package dev.runnel.io;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.io.internal.Require;
import java.util.zip.Deflater;

/// The gzip format of RFC 1952, both ways, in flat memory.
public final class Gzip {
    private static final int DEFAULT_LEVEL = 6;

    private Gzip() {}

    /// The content of one or more gzip members, in pieces of at most 64 KB that are made on demand.
    ///
    /// Input that is empty or ends inside a member fails with [java.io.EOFException]. Damage, and anything after
    /// the last member, fails with [java.util.zip.ZipException]. A member's checksum comes after its content, so
    /// only a stream that has ended is known to be intact.
    public static Pipeline<Bytes, Bytes> decompress() {
        return Pipeline.fromFunction(compressed -> Stream.using(
                Inflating::new,
                members -> compressed
                        .flatMap(piece -> {
                            members.give(piece);
                            return Stream.<Bytes>repeatUntilNull(members::next);
                        })
                        .onDone(members::end)));
    }

    /// The input as one gzip member, at level 6. When upstream waits, all so far is made readable. After a failure
    /// upstream the member is left unfinished, so that no reader takes it for complete.
    public static Pipeline<Bytes, Bytes> compress() {
        return compress(DEFAULT_LEVEL);
    }

    /// As [#compress()], at a `level` from 0 (stored) over 1 (fastest) to 9 (smallest).
    public static Pipeline<Bytes, Bytes> compress(int level) {
        Require.between(Deflater.NO_COMPRESSION, Deflater.BEST_COMPRESSION, level, "level");
        return Pipeline.of(() -> new Deflating(level));
    }
}
