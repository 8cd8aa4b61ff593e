package dev.runnel.docs;

import static dev.runnel.reference.Lanes.lane;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.testkit.Marbles;

class Comparisons {
    private static final Marbles MARBLES = Marbles.ofFrame(ofSeconds(1));

    static void strategies() throws Exception {
        Stream<String> source = MARBLES.stream("a--b|");
        // #region strategies
        ThrowingFunction<String, Stream<String>> inner =
                x -> Stream.of(x + 1, x + 2, x + 3).schedule(Schedule.spaced(ofSeconds(2)));

        lane("source", source);
        lane("sequential", source.flatMap(inner, Concurrency.sequential()));
        lane("bounded", source.flatMap(inner, Concurrency.bounded(2)));
        lane("switching", source.flatMap(inner, Concurrency.switching(1)));
        // #endregion
    }

    static void timing() throws Exception {
        Stream<String> source = MARBLES.stream("abc---d--|");
        // #region timing
        lane("source", source);
        lane("throttle", source.throttle(1, ofSeconds(2)));
        lane("debounce", source.debounce(ofMillis(1500)));
        lane("sample", source.sample(ofMillis(2500)));
        lane("groupedWithin", source.groupedWithin(10, ofMillis(1500)));
        // #endregion
    }
}
