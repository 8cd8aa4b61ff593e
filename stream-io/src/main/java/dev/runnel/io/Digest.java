package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Sink;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.SinkOperator;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/// Sinks that hash all their bytes. To hash while writing, use `FileStreams.write(path).zip(Digest.sha256())`.
public final class Digest {
    private Digest() {}

    /// The SHA-256 digest.
    public static Sink<Bytes, Bytes> sha256() {
        return of("SHA-256");
    }

    /// The digest of an `algorithm` that [MessageDigest] knows, such as `SHA-512`.
    public static Sink<Bytes, Bytes> of(String algorithm) {
        create(notNull(algorithm, "algorithm"));
        return Sink.of(() -> new SinkOperator<Bytes, Bytes>() {
            private final MessageDigest digest = create(algorithm);

            @Override
            public void element(Bytes piece, Downstream<Bytes> out) {
                digest.update(piece.array, piece.offset, piece.size());
            }

            @Override
            public Bytes result() {
                return Bytes.of(digest.digest());
            }
        });
    }

    private static MessageDigest create(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException("algorithm must be one of MessageDigest's, but is " + algorithm, e);
        }
    }
}
