package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.StreamInterruptedException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

class Errors {
    static void throwing() {
        // #region throwing
        Stream<String> broken = Stream.of("first").concat(Stream.fail(new IOException("disk gone")));

        try {
            broken.throwing(IOException.class).runForEach(IO::println);
        } catch (IOException e) {
            IO.println(e);
        }
        // #endregion
    }

    static void recover() {
        // #region recover
        Stream<Integer> numbers = Stream.of("1", "two", "3").map(Integer::parseInt);

        IO.println(numbers.catchSome(NumberFormatException.class, _ -> Stream.of(-1))
                .runCollect());
        // #endregion
    }

    static void attempt() {
        // #region attempt
        Stream.of("1", "two", "3").attempt(Integer::parseInt).runForEach(exit -> {
            switch (exit) {
                case Exit.Success(Integer n) -> IO.println("got " + n);
                case Exit.Failure(Throwable cause) -> IO.println("skipped: " + cause.getMessage());
                case Exit.Cancelled() -> {}
            }
        });
        // #endregion
    }

    static void retry() {
        // #region retry
        AtomicInteger calls = new AtomicInteger();
        Stream<String> flaky = Stream.fromCallable(() -> {
            if (calls.incrementAndGet() < 3) {
                throw new IOException("busy");
            }
            return "answer";
        });

        flaky.tapError(e -> IO.println(e.getMessage()))
                .retry(Schedule.recurs(5))
                .runForEach(IO::println);
        // #endregion
    }

    static void interrupt() {
        // #region interrupt
        try {
            Stream.repeatValue("tick")
                    .ensuring(() -> IO.println("released"))
                    .runForEach(_ -> Thread.currentThread().interrupt());
        } catch (StreamInterruptedException e) {
            IO.println("flag still set: " + Thread.interrupted());
        }
        // #endregion
    }
}
