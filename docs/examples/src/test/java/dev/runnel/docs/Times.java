package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.option.Throttle;
import dev.runnel.testkit.Marbles;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.time.Duration;

class Times {
    static void backOff() throws Exception {
        VirtualTime.run(time -> {
            // #region backOff
            Schedule<Exception> backOff = Schedule.exponential(Duration.ofSeconds(1))
                    .maxDelay(Duration.ofSeconds(3))
                    .and(Schedule.recurs(4))
                    .whileInput(e -> e instanceof IOException);

            Stream.fail(new IOException("busy"))
                    .onStart(() -> IO.println("attempt at " + time.elapsed()))
                    .retry(backOff)
                    .catchAll(e -> Stream.of("gave up: " + e.getMessage()))
                    .runForEach(IO::println);
            // #endregion
        });
    }

    static void resumable() {
        // #region resumable
        Stream<Integer> rows = Stream.resumable(
                0,
                from -> Stream.range(from, from + 2).concat(Stream.fail(new IOException("dropped"))),
                row -> row + 1,
                Schedule.recurs(5));

        IO.println(rows.take(5).runCollect());
        // #endregion
    }

    static void batches() throws Exception {
        VirtualTime.run(time -> {
            Marbles marbles = Marbles.ofFrame(Duration.ofSeconds(1));
            // #region batches
            marbles.stream("abcd------e|")
                    .groupedWithin(3, Duration.ofSeconds(4))
                    .runForEach(batch -> IO.println(batch + " at " + time.elapsed()));
            // #endregion
        });
    }

    static void throttle() throws Exception {
        VirtualTime.run(time -> {
            // #region throttle
            Stream.range(0, 4)
                    .throttle(Throttle.of(1, Duration.ofSeconds(1), 2))
                    .runForEach(n -> IO.println(n + " at " + time.elapsed()));
            // #endregion
        });
    }
}
