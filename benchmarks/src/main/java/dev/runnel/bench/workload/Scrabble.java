package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.runtime.Pair;
import io.reactivex.rxjava3.core.Observable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// Finds the three best Scrabble scores among some words, with a small stream for every step of scoring a word. It
/// follows the description of José Paumard's "Shakespeare plays Scrabble".
///
/// The words are taken evenly from the file that `SCRABBLE_WORDS` names. By default that is Webster's Second
/// International, which is in the public domain and in Debian's package `miscfiles`.
public class Scrabble extends Workload {
    private static final int[] SCORES = {1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10
    };
    private static final int[] TILES = {9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1};
    private static final Path WORDS = Path.of(System.getenv().getOrDefault("SCRABBLE_WORDS", "/usr/share/dict/web2"));

    private List<String> played = List.of();
    private Set<String> allowed = Set.of();

    public Scrabble() {
        super(3);
    }

    @Override
    public List<Jvm> jvms(List<Jvm> requested) {
        if (!Files.exists(WORDS)) {
            System.err.println("Scrabble is left out: there is no " + WORDS + ". Set SCRABBLE_WORDS to a word list.");
            return List.of();
        }
        return super.jvms(requested);
    }

    @Override
    protected void prepare() throws IOException {
        List<String> all = Files.exists(WORDS) ? Files.readAllLines(WORDS) : List.of("none");
        played = IntStream.range(0, size)
                .mapToObj(i -> all.get((int) ((long) i * all.size() / size)))
                .toList();
        allowed = played.stream().filter(word -> word.matches("[a-z]{1,15}")).collect(Collectors.toSet());
    }

    private static Map<Integer, Integer> count(Map<Integer, Integer> histogram, int letter) {
        histogram.merge(letter, 1, Integer::sum);
        return histogram;
    }

    private static int blanks(Map.Entry<Integer, Integer> letter) {
        return Math.max(0, letter.getValue() - TILES[letter.getKey()]);
    }

    private static int score(Map.Entry<Integer, Integer> letter) {
        return SCORES[letter.getKey()] * Math.min(letter.getValue(), TILES[letter.getKey()]);
    }

    /// A double word, a double letter, and a bonus for using all seven tiles.
    private static int total(String word, int letters, int doubled) {
        return 2 * (letters + doubled) + (word.length() == 7 ? 50 : 0);
    }

    private static NavigableMap<Integer, List<String>> file(
            NavigableMap<Integer, List<String>> ranks, Pair<Integer, String> word) {
        ranks.computeIfAbsent(word.first(), _ -> new ArrayList<>()).add(word.second());
        return ranks;
    }

    private static long best(@Nullable NavigableMap<Integer, List<String>> ranks) {
        return Objects.requireNonNull(ranks).descendingMap().entrySet().stream()
                .limit(3)
                .toList()
                .hashCode();
    }

    @Benchmark
    public long runnel() {
        Function<String, Stream<Integer>> letters =
                word -> Stream.range(0, word.length()).map(i -> word.charAt(i) - 'a');
        Function<String, Stream<Map.Entry<Integer, Integer>>> histogram =
                word -> Stream.fromIterable(letters.apply(word)
                        .<Map<Integer, Integer>>runFold(new HashMap<>(), Scrabble::count)
                        .entrySet());
        return best(Stream.fromIterable(played)
                .filter(allowed::contains)
                .filter(word -> histogram.apply(word).map(Scrabble::blanks).runFold(0, Integer::sum) <= 2)
                .map(word -> new Pair<>(
                        total(
                                word,
                                histogram.apply(word).map(Scrabble::score).runFold(0, Integer::sum),
                                letters.apply(word)
                                        .take(3)
                                        .concat(letters.apply(word).drop(3))
                                        .map(letter -> SCORES[letter])
                                        .runFold(0, Math::max)),
                        word))
                .<NavigableMap<Integer, List<String>>>runFold(new TreeMap<>(), Scrabble::file));
    }

    @Benchmark
    public long reactor() {
        Function<String, Flux<Integer>> letters =
                word -> Flux.range(0, word.length()).map(i -> word.charAt(i) - 'a');
        Function<String, Flux<Map.Entry<Integer, Integer>>> histogram = word -> letters.apply(word)
                .<Map<Integer, Integer>>collect(HashMap::new, Scrabble::count)
                .flatMapIterable(Map::entrySet);
        return best(Flux.fromIterable(played)
                .filter(allowed::contains)
                .filter(word ->
                        value(histogram.apply(word).map(Scrabble::blanks).reduce(0, Integer::sum)) <= 2)
                .map(word -> new Pair<>(
                        total(
                                word,
                                value(histogram.apply(word).map(Scrabble::score).reduce(0, Integer::sum)),
                                value(letters.apply(word)
                                        .take(3)
                                        .concatWith(letters.apply(word).skip(3))
                                        .map(letter -> SCORES[letter])
                                        .reduce(0, Math::max))),
                        word))
                .<NavigableMap<Integer, List<String>>>collect(TreeMap::new, Scrabble::file)
                .block());
    }

    private static int value(Mono<Integer> mono) {
        return Objects.requireNonNull(mono.block());
    }

    @Benchmark
    public long rxjava() {
        Function<String, Observable<Integer>> letters =
                word -> Observable.range(0, word.length()).map(i -> word.charAt(i) - 'a');
        Function<String, Observable<Map.Entry<Integer, Integer>>> histogram = word -> letters.apply(word)
                .<Map<Integer, Integer>>collect(HashMap::new, Scrabble::count)
                .flattenAsObservable(Map::entrySet);
        return best(Observable.fromIterable(played)
                .filter(allowed::contains)
                .filter(word -> histogram
                                .apply(word)
                                .map(Scrabble::blanks)
                                .reduce(0, Integer::sum)
                                .blockingGet()
                        <= 2)
                .map(word -> new Pair<>(
                        total(
                                word,
                                histogram
                                        .apply(word)
                                        .map(Scrabble::score)
                                        .reduce(0, Integer::sum)
                                        .blockingGet(),
                                letters.apply(word)
                                        .take(3)
                                        .concatWith(letters.apply(word).skip(3))
                                        .map(letter -> SCORES[letter])
                                        .reduce(0, Math::max)
                                        .blockingGet()),
                        word))
                .<NavigableMap<Integer, List<String>>>collect(TreeMap::new, Scrabble::file)
                .blockingGet());
    }

    @Benchmark
    public long jdk() {
        Function<String, IntStream> letters = word -> word.chars().map(letter -> letter - 'a');
        Function<String, java.util.stream.Stream<Map.Entry<Integer, Integer>>> histogram =
                word -> letters
                        .apply(word)
                        .<Map<Integer, Integer>>collect(HashMap::new, Scrabble::count, Map::putAll)
                        .entrySet()
                        .stream();
        return best(played.stream()
                .filter(allowed::contains)
                .filter(word -> histogram.apply(word).mapToInt(Scrabble::blanks).sum() <= 2)
                .map(word -> new Pair<>(
                        total(
                                word,
                                histogram.apply(word).mapToInt(Scrabble::score).sum(),
                                IntStream.concat(
                                                letters.apply(word).limit(3),
                                                letters.apply(word).skip(3))
                                        .map(letter -> SCORES[letter])
                                        .reduce(0, Math::max)),
                        word))
                .<NavigableMap<Integer, List<String>>>collect(TreeMap::new, Scrabble::file, Map::putAll));
    }
}
