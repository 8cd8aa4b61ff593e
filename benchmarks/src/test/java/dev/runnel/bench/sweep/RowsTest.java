package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.Row.Trait.PEERLESS;
import static dev.runnel.bench.sweep.Row.Trait.RECOVERING;
import static dev.runnel.bench.sweep.Row.Trait.SOURCE;
import static dev.runnel.bench.sweep.Row.Trait.UNORDERED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.testkit.LawChecker;
import dev.runnel.testkit.VirtualTime;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class RowsTest {
    static List<Row> rows() {
        return Row.all();
    }

    /// A source makes a few elements for each one of the input.
    private static Stream<?> apply(Row row, Stream<Integer> input) {
        return row.is(SOURCE)
                ? input.flatMap(x -> row.runnel().apply(Stream.empty(), 1 + Math.floorMod(x, 2)))
                : row.runnel().apply(input, 0);
    }

    @Test
    void everyPublicMethodHasARow() {
        List<String> methods = Stream.of(Stream.class, Sink.class)
                .flatMap(type -> Stream.of(type.getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(method.getModifiers()))
                        .map(method -> (type == Sink.class ? "Sink." : "") + method.getName()))
                .runCollect();

        assertThat(rows()).map(row -> row.name().split(" ")[0]).hasSameElementsAs(methods);
    }

    @ParameterizedTest
    @MethodSource("rows")
    void keepsTheLaws(Row row) {
        LawChecker<Integer> plain = LawChecker.ofOperator(input -> apply(row, input));
        LawChecker<Integer> ordered = row.is(UNORDERED) ? plain.unordered() : plain;
        LawChecker<Integer> checker = row.is(RECOVERING) ? ordered.recovering() : ordered;

        assertThatCode(() -> checker.check(List.of(0, 1, 2))).as(row.name()).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @MethodSource("rows")
    void givesOneResultInEverySettingAndLibrary(Row row) {
        long expected = Setting.BASE.runnel(row, 250);

        for (Setting setting : List.of(Setting.SINGLY, Setting.SINK, Setting.ITERATOR, Setting.PUBLISHER)) {
            assertThat(setting.runnel(row, 250)).as("%s", setting).isEqualTo(expected);
            for (Rival<?> rival : row.rivals()) {
                assertThat(setting.rival(rival, 250))
                        .as("%s, %s, %s", row, rival, setting)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aRowHasAPeerOrSaysThatItHasNone() {
        assertThat(rows())
                .filteredOn(row -> row.rivals().isEmpty() != row.is(PEERLESS))
                .isEmpty();
    }

    /// A sum cannot tell the order. Zeros do not count, since they also stand for no result.
    @Test
    void thePeersKeepTheOrderOfAnOrderedRow() {
        for (Row row : rows().stream().filter(row -> !row.is(UNORDERED)).toList()) {
            List<Integer> expected = row.runnel()
                    .apply(Stream.range(0, 250), 250)
                    .map(Object::hashCode)
                    .filter(hash -> hash != 0)
                    .runCollect();

            for (Rival<?> rival : row.rivals()) {
                assertThat(hashes(rival, 250))
                        .as("%s, %s", row, rival)
                        .filteredOn(hash -> hash != 0)
                        .isEqualTo(expected);
            }
        }
    }

    private static <Out> List<Integer> hashes(Rival<Out> rival, int size) {
        List<Integer> hashes = new ArrayList<>();
        rival.peer().forEach(rival.form().apply(size, false), new Sum() {
            @Override
            Sum add(Object element) {
                hashes.add(element.hashCode());
                return this;
            }
        });
        return hashes;
    }

    /// The model runs each row alone, from a list into a list. `-Dsweep.rounds=N` tries more.
    @Test
    void aCompositionDoesWhatItsRowsDoOneAfterAnother() throws Exception {
        List<Row> ordered = rows().stream().filter(row -> !row.is(UNORDERED)).toList();
        for (int seed = 0; seed < Integer.getInteger("sweep.rounds", 1500); seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            List<Row> chosen = random.ints(2 + random.nextInt(4), 0, ordered.size())
                    .mapToObj(ordered::get)
                    .toList();
            List<Integer> input = random.ints(random.nextInt(8), 0, 5).boxed().toList();
            int wanted = random.nextBoolean() ? Integer.MAX_VALUE : random.nextInt(4);
            String where = "seed " + seed + ": " + input + " through " + chosen;

            assertThatCode(() -> VirtualTime.run(_ -> {
                        Stream<Integer> composed = Stream.fromIterable(input).rechunk(1 + random.nextInt(4));
                        Chunk<Integer> model = Chunk.copyOf(input);
                        for (Row row : chosen) {
                            composed = apply(row, composed).map(RowsTest::digest);
                            model = apply(row, Stream.fromIterable(model))
                                    .map(RowsTest::digest)
                                    .runCollect();
                        }
                        assertThat(composed.take(wanted).runCollect()).isEqualTo(model.take(wanted));
                    }))
                    .as(where)
                    .doesNotThrowAnyException();
        }
    }

    private static int digest(Object element) {
        return Math.floorMod(element.hashCode(), 97);
    }
}
