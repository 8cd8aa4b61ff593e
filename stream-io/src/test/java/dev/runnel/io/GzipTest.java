package dev.runnel.io;

import static dev.runnel.io.Splits.hex;
import static dev.runnel.io.Splits.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.runnel.Sink;
import dev.runnel.Stream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class GzipTest {
    private static final Bytes FIRST = jdkCompressed(Bytes.utf8("one one one "));
    private static final Bytes BOTH = Bytes.concat(List.of(FIRST, jdkCompressed(Bytes.utf8("two"))));

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 245, 246, 65_536, 300_000})
    void agreesWithTheJdkBothWays(int size) throws IOException {
        Random random = new Random(size);
        for (Bytes content : List.of(Splits.noise(size, size), Bytes.utf8(LinesTest.text(random, size)))) {
            Stream<Bytes> pieces = Stream.fromIterable(Splits.random(content, random));
            Stream<Bytes> waiting =
                    pieces.flatMap(piece -> Stream.fromFuture(CompletableFuture.completedFuture(piece)));
            for (Stream<Bytes> input : List.of(pieces, waiting)) {
                try (InputStream in = new GZIPInputStream(IoStreams.toInputStream(input.via(Gzip.compress())))) {
                    assertThat(Bytes.of(in.readAllBytes())).isEqualTo(content);
                }
            }
            assertThat(inflated(Splits.random(jdkCompressed(content), random))).isEqualTo(Outcome.of(content));
        }
    }

    @Test
    void readsTwoMembersCutAtAnyTwoPlaces() {
        for (int a = 0; a <= BOTH.size(); a++) {
            for (int b = a; b <= BOTH.size(); b++) {
                assertThat(inflated(List.of(BOTH.slice(0, a), BOTH.slice(a, b), BOTH.slice(b, BOTH.size()))))
                        .isEqualTo(Outcome.of(Bytes.utf8("one one one two")));
            }
        }
    }

    @Test
    void skipsEveryOptionalFieldAndChecksTheHeader() {
        for (String extra : List.of("0000", "0300 010203")) {
            Bytes header = hex("1f8b 08 1e 00000000 0003" + extra + "6e616d6500" + "00");
            CRC32 checksum = new CRC32();
            checksum.update(header.toArray());
            Bytes check = Bytes.of(new byte[] {(byte) checksum.getValue(), (byte) (checksum.getValue() >> 8)});
            Bytes rest = BOTH.slice(10, BOTH.size());

            assertThat(inflated(List.of(header, check, rest))).isEqualTo(Outcome.of(Bytes.utf8("one one one two")));
            assertThat(inflated(List.of(header, hex("0000"), rest)).failure()).contains("wrong header checksum");
        }
    }

    @Test
    void everyTruncationFails() {
        for (int size = 0; size < BOTH.size(); size++) {
            assertThat(inflated(List.of(BOTH.slice(0, size))).failure())
                    .matches(size == FIRST.size() ? "" : "EOFException: .*(truncated|empty).*");
        }
    }

    @Test
    void noFlippedBitChangesTheContentUnnoticed() {
        for (int bit = 0; bit < 8 * BOTH.size(); bit++) {
            byte[] damaged = BOTH.toArray();
            damaged[bit / 8] ^= (byte) (1 << bit % 8);
            Outcome<Bytes> outcome = inflated(List.of(Bytes.of(damaged)));
            if (outcome.failure().isEmpty()) {
                assertThat(outcome).isEqualTo(inflated(List.of(BOTH)));
                assertThat(bit / 8).as("a byte of the trailer").isLessThan(BOTH.size() - 8);
            }
        }
    }

    @Test
    void garbageAndAFailureBetweenMembersAreNotAnEnd() {
        assertThat(inflated(List.of(Bytes.utf8("text"))).failure()).startsWith("ZipException: the input is not gzip");
        assertThat(inflated(List.of(FIRST, hex("00"))).failure())
                .isEqualTo("ZipException: what follows gzip member 1 at byte offset " + FIRST.size() + " is not gzip");
        assertThat(run(Stream.of(FIRST).concat(Stream.fail(new IOException("cut"))), Gzip.decompress())
                        .joined(Bytes::concat))
                .isEqualTo(new Outcome<>(List.of(Bytes.utf8("one one one ")), "IOException: cut"));
    }

    @Test
    void aFailureUpstreamLeavesWhatCameBeforeInAnUnfinishedMember() {
        Outcome<Bytes> written = run(Stream.of(hex("61")).concat(Stream.fail(new IOException("cut"))), Gzip.compress());
        Outcome<Bytes> read = inflated(written.elements());

        assertThat(written.failure()).isEqualTo("IOException: cut");
        assertThat(read.elements()).containsExactly(hex("61"));
        assertThat(read.failure()).contains("truncated");
    }

    @Test
    void nothingIsHeldBackWhileUpstreamWaits() {
        Stream<Bytes> quiet = Stream.of(Bytes.utf8("hello\n")).concat(Stream.never());
        assertThat(quiet.via(Gzip.compress())
                        .via(Gzip.decompress())
                        .via(Gzip.compress())
                        .via(Gzip.decompress())
                        .via(Text.lines())
                        .runHead())
                .contains("hello");
    }

    /// One element holds twice the heap of the tests.
    @Test
    void memoryIsFlatAtAnyRatio() {
        Bytes member = jdkCompressed(Bytes.of(new byte[4 << 20]));
        Stream<Bytes> content =
                Stream.of(Bytes.concat(Collections.nCopies(64, member))).via(Gzip.decompress());

        assertThat(content.run(Sink.sum(Bytes::size))).isEqualTo(256L << 20);
        assertThat(Stream.repeatValue(0).zipWith(content, (_, piece) -> piece).run(Sink.sum(Bytes::size)))
                .isEqualTo(256L << 20);
    }

    @Test
    void theLevelCounts() {
        Stream<Bytes> text = Stream.of(Bytes.utf8("abc".repeat(1000)));
        assertThat(text.via(Gzip.compress(0)).run(Sink.sum(Bytes::size))).isGreaterThan(3000);
        assertThat(text.via(Gzip.compress(9)).run(Sink.sum(Bytes::size))).isLessThan(100);
        assertThatIllegalArgumentException().isThrownBy(() -> Gzip.compress(10)).withMessageContaining("level");
    }

    private static Outcome<Bytes> inflated(List<Bytes> pieces) {
        return run(Stream.fromIterable(pieces), Gzip.decompress()).joined(Bytes::concat);
    }

    private static Bytes jdkCompressed(Bytes content) {
        return Bytes.concat(IoStreams.fromOutputStream(out -> {
                    try (OutputStream gzip = new GZIPOutputStream(out)) {
                        gzip.write(content.toArray());
                    }
                })
                .runCollect());
    }
}
