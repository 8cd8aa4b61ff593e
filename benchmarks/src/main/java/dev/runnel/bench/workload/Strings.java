package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;

/// Picks apart the lines of a settings file.
public abstract class Strings extends ElementWise {
    List<String> lines = List.of();

    @Override
    protected void prepare() {
        lines = IntStream.range(0, size).mapToObj(Strings::line).toList();
    }

    private static String line(int n) {
        return switch (n % 8) {
            case 0 -> "[section" + n + "]";
            case 1 -> "# about key" + n;
            case 2 -> "  key" + n + " = \"quoted\"";
            case 7 -> "";
            default -> "key" + n + "=value" + n;
        };
    }

    static boolean isNotEmpty(String text) {
        return !text.isEmpty();
    }

    static boolean isNotComment(String line) {
        return !line.startsWith("#");
    }

    static boolean isAssignment(String line) {
        return line.indexOf('=') > 0;
    }

    static boolean isShort(String text) {
        return text.length() < 32;
    }

    static String value(String line) {
        return line.substring(line.indexOf('=') + 1);
    }

    static String unquote(String text) {
        return text.startsWith("\"") ? text.substring(1, text.length() - 1) : text;
    }

    /// Three operators.
    public static class Three extends Strings {
        @Benchmark
        public long runnel() {
            var sum = new Checksum();
            Stream.fromIterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotComment)
                    .map(String::length)
                    .runForEach(sum::add);
            return sum.value();
        }

        @Benchmark
        public long reactor() {
            var sum = new Checksum();
            Flux.fromIterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotComment)
                    .map(String::length)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaFlowable() {
            var sum = new Checksum();
            Flowable.fromIterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotComment)
                    .map(String::length)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaObservable() {
            var sum = new Checksum();
            Observable.fromIterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotComment)
                    .map(String::length)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long mutiny() {
            var sum = new Checksum();
            Multi.createFrom()
                    .iterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotComment)
                    .map(String::length)
                    .subscribe()
                    .with(sum::add);
            return sum.value();
        }

        @Benchmark
        public long pekko() {
            var sum = new Checksum();
            Source.from(lines)
                    .map(String::strip)
                    .filter(Strings::isNotComment)
                    .map(String::length)
                    .runForeach(sum::add, Pekko.SYSTEM)
                    .toCompletableFuture()
                    .join();
            return sum.value();
        }

        @Benchmark
        public long jdk() {
            var sum = new Checksum();
            lines.stream()
                    .map(String::strip)
                    .filter(Strings::isNotComment)
                    .map(String::length)
                    .forEach(sum::add);
            return sum.value();
        }
    }

    /// Ten operators.
    public static class Ten extends Strings {
        @Benchmark
        public long runnel() {
            var sum = new Checksum();
            Stream.fromIterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotEmpty)
                    .filter(Strings::isNotComment)
                    .filter(Strings::isAssignment)
                    .map(Strings::value)
                    .map(String::stripLeading)
                    .filter(Strings::isNotEmpty)
                    .map(Strings::unquote)
                    .filter(Strings::isShort)
                    .map(String::length)
                    .runForEach(sum::add);
            return sum.value();
        }

        @Benchmark
        public long reactor() {
            var sum = new Checksum();
            Flux.fromIterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotEmpty)
                    .filter(Strings::isNotComment)
                    .filter(Strings::isAssignment)
                    .map(Strings::value)
                    .map(String::stripLeading)
                    .filter(Strings::isNotEmpty)
                    .map(Strings::unquote)
                    .filter(Strings::isShort)
                    .map(String::length)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaFlowable() {
            var sum = new Checksum();
            Flowable.fromIterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotEmpty)
                    .filter(Strings::isNotComment)
                    .filter(Strings::isAssignment)
                    .map(Strings::value)
                    .map(String::stripLeading)
                    .filter(Strings::isNotEmpty)
                    .map(Strings::unquote)
                    .filter(Strings::isShort)
                    .map(String::length)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaObservable() {
            var sum = new Checksum();
            Observable.fromIterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotEmpty)
                    .filter(Strings::isNotComment)
                    .filter(Strings::isAssignment)
                    .map(Strings::value)
                    .map(String::stripLeading)
                    .filter(Strings::isNotEmpty)
                    .map(Strings::unquote)
                    .filter(Strings::isShort)
                    .map(String::length)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long mutiny() {
            var sum = new Checksum();
            Multi.createFrom()
                    .iterable(lines)
                    .map(String::strip)
                    .filter(Strings::isNotEmpty)
                    .filter(Strings::isNotComment)
                    .filter(Strings::isAssignment)
                    .map(Strings::value)
                    .map(String::stripLeading)
                    .filter(Strings::isNotEmpty)
                    .map(Strings::unquote)
                    .filter(Strings::isShort)
                    .map(String::length)
                    .subscribe()
                    .with(sum::add);
            return sum.value();
        }

        @Benchmark
        public long pekko() {
            var sum = new Checksum();
            Source.from(lines)
                    .map(String::strip)
                    .filter(Strings::isNotEmpty)
                    .filter(Strings::isNotComment)
                    .filter(Strings::isAssignment)
                    .map(Strings::value)
                    .map(String::stripLeading)
                    .filter(Strings::isNotEmpty)
                    .map(Strings::unquote)
                    .filter(Strings::isShort)
                    .map(String::length)
                    .runForeach(sum::add, Pekko.SYSTEM)
                    .toCompletableFuture()
                    .join();
            return sum.value();
        }

        @Benchmark
        public long jdk() {
            var sum = new Checksum();
            lines.stream()
                    .map(String::strip)
                    .filter(Strings::isNotEmpty)
                    .filter(Strings::isNotComment)
                    .filter(Strings::isAssignment)
                    .map(Strings::value)
                    .map(String::stripLeading)
                    .filter(Strings::isNotEmpty)
                    .map(Strings::unquote)
                    .filter(Strings::isShort)
                    .map(String::length)
                    .forEach(sum::add);
            return sum.value();
        }
    }
}
