package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.runtime.Chunk;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// A chunk is an immutable list, however it was made.
class ChunkTest {
    private static final List<Integer> LIST = List.of(1, 2, 3);

    static List<Chunk<Integer>> chunks() {
        Chunk.Builder<Integer> builder = Chunk.builder();
        builder.add(1);
        builder.addAll(Chunk.range(2, 4));
        return List.of(
                Chunk.of(1, 2, 3),
                Chunk.copyOf(LIST),
                Chunk.range(1, 4),
                builder.build(),
                Chunk.of(0, 1, 2, 3, 4).subList(1, 4),
                Chunk.range(-5, 9).drop(6).take(3));
    }

    @ParameterizedTest
    @MethodSource("chunks")
    void everySliceAnswersAsAListDoes(Chunk<Integer> chunk) {
        List<Function<List<Integer>, Object>> questions = List.of(
                xs -> xs,
                List::size,
                List::hashCode,
                List::toString,
                List::reversed,
                LIST::equals,
                ArrayList::new,
                xs -> xs.indexOf(2),
                xs -> xs.lastIndexOf(3),
                xs -> xs.contains(0),
                xs -> xs.parallelStream().toList(),
                xs -> List.of(xs.toArray(Integer[]::new)),
                xs -> xs.listIterator(xs.size()).previousIndex());
        for (int from = 0; from <= 3; from++) {
            for (int until = from; until <= 3; until++) {
                for (Function<List<Integer>, Object> question : questions) {
                    assertThat(question.apply(chunk.subList(from, until)))
                            .isEqualTo(question.apply(LIST.subList(from, until)));
                }
            }
        }
        assertThat(List.of(chunk.take(9), chunk.drop(9), chunk.take(0))).isEqualTo(List.of(LIST, List.of(), List.of()));
    }

    @ParameterizedTest
    @MethodSource("chunks")
    void itRefusesChangesAndIndexesOutsideIt(Chunk<Integer> chunk) {
        List<Consumer<List<Integer>>> changes = List.of(
                xs -> xs.add(1),
                xs -> xs.set(0, 9),
                List::removeFirst,
                List::clear,
                xs -> xs.sort(null),
                xs -> xs.removeIf(_ -> true),
                xs -> xs.replaceAll(x -> -x),
                xs -> xs.reversed().set(0, 9));
        changes.forEach(change ->
                assertThatThrownBy(() -> change.accept(chunk)).isInstanceOf(UnsupportedOperationException.class));
        List<Consumer<List<Integer>>> outside = List.of(
                xs -> xs.get(-1),
                xs -> xs.get(3),
                xs -> xs.subList(-1, 1),
                xs -> xs.subList(0, 4),
                xs -> xs.subList(2, 1));
        outside.forEach(
                access -> assertThatThrownBy(() -> access.accept(chunk)).isInstanceOf(IndexOutOfBoundsException.class));
    }

    @Test
    void itSharesNoStorageWithItsArguments() {
        Integer[] array = {1, 2, 3};
        List<Integer> list = new ArrayList<>(LIST);
        List<Chunk<Integer>> chunks = List.of(Chunk.of(array), Chunk.copyOf(list));
        array[0] = 9;
        list.set(0, 9);
        chunks.getFirst().toArray()[0] = 9;
        assertThat(chunks).allMatch(LIST::equals);
    }

    @Test
    void aBuilderStartsAfreshAfterEachChunk() {
        Chunk.Builder<Integer> builder = Chunk.builder();
        List<Integer> sizes = List.of(3, 0, 1, 100, 5000, 2);
        List<Chunk<Integer>> built = new ArrayList<>();
        for (int size : sizes) {
            Chunk.range(size, 2 * size).forEach(builder::add);
            assertThat(builder.size()).isEqualTo(size);
            built.add(builder.build());
        }
        assertThat(built)
                .isEqualTo(
                        sizes.stream().map(size -> Chunk.range(size, 2 * size)).toList());
    }

    @Test
    void itRefusesNullsAndARangeThatNoListCanHold() {
        assertThatThrownBy(() -> Chunk.of(1, null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> Chunk.range(-1, Integer.MAX_VALUE)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theLastElementsOfABuilderStayAsTheyWereWhenItGoesOn() {
        Chunk.Builder<Integer> builder = Chunk.builder();
        builder.addAll(Chunk.range(0, 3));
        Chunk<Integer> two = builder.last(2);
        Chunk<Integer> all = builder.last(9);

        builder.add(3);
        builder.addAll(Chunk.range(4, 100));

        assertThat(two).containsExactly(1, 2);
        assertThat(all).containsExactly(0, 1, 2);
        assertThat(builder.build()).isEqualTo(Chunk.range(0, 100));
    }

    @Test
    void concatJoinsChunksOfAnyKind() {
        assertThat(Chunk.concat(List.of(Chunk.of(7, 8).drop(1), Chunk.<Integer>empty(), Chunk.range(0, 2))))
                .containsExactly(8, 0, 1);
    }

    @Test
    void itsIteratorEndsAndChangesNothing() {
        Iterator<Integer> elements = Chunk.of(1, 2).drop(1).iterator();

        assertThat(elements.next()).isEqualTo(2);
        assertThatThrownBy(elements::remove).isInstanceOf(UnsupportedOperationException.class);
        assertThat(elements.hasNext()).isFalse();
        assertThatThrownBy(elements::next).isInstanceOf(NoSuchElementException.class);
    }
}
