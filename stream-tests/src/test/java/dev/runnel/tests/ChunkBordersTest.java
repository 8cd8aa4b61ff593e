package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/// Law 2: only operators with `chunk` in their name show where the input was cut.
class ChunkBordersTest extends Logged {
    @Test
    void slidingIsTheSameForEveryCutting() {
        Cuts.of(Chunk.range(1, 6))
                .forEach(cutting -> assertRuns(Cuts.stream(cutting).sliding(2, 3), "[1, 2] [4, 5]"));
    }

    @Test
    void chunksShowsTheBordersButNoEmptyChunk() {
        Stream<Integer> cut = Cuts.stream(List.of(List.of(1, 2, 3), List.of(), List.of(4, 5)));
        assertRuns(cut.chunks(), "[1, 2, 3] [4, 5]");
        assertRuns(cut.drop(1).take(3).chunks(), "[2, 3] [4]");
        assertRuns(cut.rechunk(2).chunks(), "[1, 2] [3, 4] [5]");
        assertRuns(cut.map(x -> x).take(2).chunks(), "[1] [2]");
        assertRuns(cut.mapChunks(chunk -> Chunk.of(chunk.size())), "3 2");
    }

    @Test
    void theDefaultChunkSizeDoesNotShow() {
        int size = 2 * Chunk.DEFAULT_SIZE + 1;
        List<Integer> all = new ArrayList<>(Chunk.range(0, size));
        for (Stream<Integer> source : List.of(Stream.range(0, size), Stream.fromIterable(all))) {
            assertThat(source.chunks().map(List::size).runCollect())
                    .containsExactly(Chunk.DEFAULT_SIZE, Chunk.DEFAULT_SIZE, 1);
            assertThat(source.drop(4000).take(200).runCollect()).isEqualTo(all.subList(4000, 4200));
            assertThat(source.grouped(1000).mapConcat(group -> group).runCollect())
                    .isEqualTo(all);
            assertThat(source.transduce(Sink.take(5000)).runLast()).contains(Chunk.range(5000, size));
            assertThat(source.takeRight(3).runCollect()).isEqualTo(all.subList(size - 3, size));
        }
    }

    @Test
    void rangeReachesTheEndsOfInt() {
        assertThat(Stream.range(Integer.MIN_VALUE, Integer.MAX_VALUE).runCount())
                .isEqualTo((1L << 32) - 1);
        assertThat(Stream.range(Integer.MAX_VALUE - 5000, Integer.MAX_VALUE).runLast())
                .contains(Integer.MAX_VALUE - 1);
        assertRuns(Stream.range(Integer.MAX_VALUE, Integer.MIN_VALUE), "");
    }

    @Test
    void hugeSizesAllocateNothingInAdvance() {
        int most = Integer.MAX_VALUE;
        Stream<Integer> two = Stream.of(1, 2);
        List.of(
                        two.grouped(most),
                        two.sliding(most, most),
                        two.transduce(Sink.take(most)),
                        two.takeRight(most).chunks())
                .forEach(stream -> assertRuns(stream, "[1, 2]"));
    }
}
