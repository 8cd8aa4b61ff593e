package dev.runnel.docs;

import dev.runnel.Stream;

class Start {
    static void reuse() {
        // #region reuse
        Stream<String> shouts = Stream.of("one", "two", "three").map(String::toUpperCase);

        IO.println(shouts.runCollect());
        IO.println(shouts.runCount());
        // #endregion
    }

    static void onDemand() {
        // #region onDemand
        Stream.range(1, 1_000_000)
                .tap(n -> IO.println("fetch " + n))
                .filter(n -> n % 2 == 1)
                .take(2)
                .runForEach(n -> IO.println("use " + n));
        // #endregion
    }
}
