package dev.runnel.docs;

// #region main
import dev.runnel.Stream;

class FirstStream {
    static void main() {
        Stream.iterate(1, n -> n + 1).map(n -> n * n).grouped(3).take(2).runForEach(IO::println);
    }
}
// #endregion
