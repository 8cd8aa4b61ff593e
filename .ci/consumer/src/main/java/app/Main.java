package app;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import java.time.Duration;

final class Main {
    static Stream<Chunk<Integer>> squares(Stream<Integer> numbers) {
        return numbers.mapPar(4, n -> n * n).named("square").groupedWithin(3, Duration.ofHours(1));
    }

    static void main() {
        squares(Stream.range(1, 5)).run(Sink.forEach(IO::print));
    }
}
