package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;

/// Arithmetic on boxed integers, where nearly all the time is the library's.
public abstract class Numbers extends ElementWise {
    static int triple(int n) {
        return n * 3;
    }

    static int increment(int n) {
        return n + 1;
    }

    static int halve(int n) {
        return n / 2;
    }

    static int scramble(int n) {
        return n ^ (n >>> 3);
    }

    static boolean isEven(int n) {
        return n % 2 == 0;
    }

    static boolean isUnround(int n) {
        return n % 16 != 0;
    }

    static boolean isPositive(int n) {
        return n > 0;
    }

    /// Three operators.
    public static class Three extends Numbers {
        @Benchmark
        public long runnel() {
            var sum = new Checksum();
            Stream.range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .runForEach(sum::add);
            return sum.value();
        }

        @Benchmark
        public long reactor() {
            var sum = new Checksum();
            Flux.range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaFlowable() {
            var sum = new Checksum();
            Flowable.range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaObservable() {
            var sum = new Checksum();
            Observable.range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long mutiny() {
            var sum = new Checksum();
            Multi.createFrom()
                    .range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .subscribe()
                    .with(sum::add);
            return sum.value();
        }

        @Benchmark
        public long pekko() {
            var sum = new Checksum();
            Source.range(0, size - 1)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .runForeach(sum::add, Pekko.SYSTEM)
                    .toCompletableFuture()
                    .join();
            return sum.value();
        }

        @Benchmark
        public long jdk() {
            var sum = new Checksum();
            IntStream.range(0, size)
                    .boxed()
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .forEach(sum::add);
            return sum.value();
        }
    }

    /// Ten operators.
    public static class Ten extends Numbers {
        @Benchmark
        public long runnel() {
            var sum = new Checksum();
            Stream.range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .map(Numbers::scramble)
                    .filter(Numbers::isUnround)
                    .map(Numbers::halve)
                    .map(Numbers::triple)
                    .filter(Numbers::isPositive)
                    .map(Numbers::scramble)
                    .map(Numbers::increment)
                    .runForEach(sum::add);
            return sum.value();
        }

        @Benchmark
        public long reactor() {
            var sum = new Checksum();
            Flux.range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .map(Numbers::scramble)
                    .filter(Numbers::isUnround)
                    .map(Numbers::halve)
                    .map(Numbers::triple)
                    .filter(Numbers::isPositive)
                    .map(Numbers::scramble)
                    .map(Numbers::increment)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaFlowable() {
            var sum = new Checksum();
            Flowable.range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .map(Numbers::scramble)
                    .filter(Numbers::isUnround)
                    .map(Numbers::halve)
                    .map(Numbers::triple)
                    .filter(Numbers::isPositive)
                    .map(Numbers::scramble)
                    .map(Numbers::increment)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaObservable() {
            var sum = new Checksum();
            Observable.range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .map(Numbers::scramble)
                    .filter(Numbers::isUnround)
                    .map(Numbers::halve)
                    .map(Numbers::triple)
                    .filter(Numbers::isPositive)
                    .map(Numbers::scramble)
                    .map(Numbers::increment)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long mutiny() {
            var sum = new Checksum();
            Multi.createFrom()
                    .range(0, size)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .map(Numbers::scramble)
                    .filter(Numbers::isUnround)
                    .map(Numbers::halve)
                    .map(Numbers::triple)
                    .filter(Numbers::isPositive)
                    .map(Numbers::scramble)
                    .map(Numbers::increment)
                    .subscribe()
                    .with(sum::add);
            return sum.value();
        }

        @Benchmark
        public long pekko() {
            var sum = new Checksum();
            Source.range(0, size - 1)
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .map(Numbers::scramble)
                    .filter(Numbers::isUnround)
                    .map(Numbers::halve)
                    .map(Numbers::triple)
                    .filter(Numbers::isPositive)
                    .map(Numbers::scramble)
                    .map(Numbers::increment)
                    .runForeach(sum::add, Pekko.SYSTEM)
                    .toCompletableFuture()
                    .join();
            return sum.value();
        }

        @Benchmark
        public long jdk() {
            var sum = new Checksum();
            IntStream.range(0, size)
                    .boxed()
                    .map(Numbers::triple)
                    .filter(Numbers::isEven)
                    .map(Numbers::increment)
                    .map(Numbers::scramble)
                    .filter(Numbers::isUnround)
                    .map(Numbers::halve)
                    .map(Numbers::triple)
                    .filter(Numbers::isPositive)
                    .map(Numbers::scramble)
                    .map(Numbers::increment)
                    .forEach(sum::add);
            return sum.value();
        }
    }
}
