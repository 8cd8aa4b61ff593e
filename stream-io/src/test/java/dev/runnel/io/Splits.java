package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.runtime.CloseableIterator;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/// Runs a parser on an input that is cut in many ways.
final class Splits {
    private Splits() {}

    /// Each bit of `cuts` is a border, and an empty piece follows every piece.
    static <A> void everySplit(Bytes bytes, Pipeline<Bytes, A> parser, Consumer<Outcome<A>> check) {
        for (int cuts = 0; cuts < 1 << Math.max(0, bytes.size() - 1); cuts++) {
            List<Bytes> pieces = new ArrayList<>();
            for (int from = 0, until = 1; until <= bytes.size(); until++) {
                if (until == bytes.size() || (cuts >> (until - 1) & 1) == 1) {
                    pieces.addAll(List.of(bytes.slice(from, until), bytes.slice(until, until)));
                    from = until;
                }
            }
            check.accept(run(Stream.fromIterable(pieces), parser));
        }
    }

    /// Pieces of every order of size, empty ones too.
    static List<Bytes> random(Bytes bytes, Random random) {
        int orders = Math.min(17, 33 - Integer.numberOfLeadingZeros(bytes.size()));
        List<Bytes> pieces = new ArrayList<>();
        for (int from = 0, until; from < bytes.size(); from = until) {
            until = Math.min(bytes.size(), from + random.nextInt(2 << random.nextInt(orders)));
            pieces.add(bytes.slice(from, until));
        }
        return pieces;
    }

    /// Runs both pushed and pulled, which must agree.
    static <A, B> Outcome<B> run(Stream<A> input, Pipeline<A, B> pipeline) {
        Stream<B> output = input.via(pipeline);
        Outcome<B> pushed = Outcome.ofRun(seen -> output.runForEach(seen::add));
        try (CloseableIterator<B> iterator = output.iterator()) {
            assertThat(Outcome.<B>ofRun(seen -> iterator.forEachRemaining(seen::add)))
                    .isEqualTo(pushed);
        }
        return pushed;
    }

    static Bytes hex(String digits) {
        return Bytes.of(HexFormat.of().parseHex(digits.replace(" ", "")));
    }

    static Bytes noise(int size, long seed) {
        byte[] content = new byte[size];
        new Random(seed).nextBytes(content);
        return Bytes.of(content);
    }
}
