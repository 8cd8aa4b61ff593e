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

/// Prices a list of orders, making a small record at each step.
public abstract class Records extends ElementWise {
    List<Order> orders = List.of();

    @Override
    protected void prepare() {
        orders = IntStream.range(0, size)
                .mapToObj(id -> new Order(id, id % 10, 200 + id % 5000, id % 4 != 0))
                .toList();
    }

    record Order(int id, int items, long unitCents, boolean paid) {
        boolean hasItems() {
            return items > 0;
        }

        Order withFreeItem() {
            return items > 5 ? new Order(id, items - 1, unitCents, paid) : this;
        }

        Invoice invoice() {
            return new Invoice(id, items * unitCents);
        }
    }

    record Invoice(int order, long cents) {
        boolean isWorthSending() {
            return cents >= 500;
        }

        Invoice discounted() {
            return new Invoice(order, cents - cents / 16);
        }

        Invoice shipped() {
            return new Invoice(order, cents + 495);
        }

        Invoice taxed() {
            return new Invoice(order, cents + cents / 5);
        }

        Invoice rounded() {
            return new Invoice(order, cents - cents % 5);
        }
    }

    /// Three operators.
    public static class Three extends Records {
        @Benchmark
        public long runnel() {
            var sum = new Checksum();
            Stream.fromIterable(orders)
                    .filter(Order::paid)
                    .map(Order::invoice)
                    .map(Invoice::cents)
                    .runForEach(sum::add);
            return sum.value();
        }

        @Benchmark
        public long reactor() {
            var sum = new Checksum();
            Flux.fromIterable(orders)
                    .filter(Order::paid)
                    .map(Order::invoice)
                    .map(Invoice::cents)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaFlowable() {
            var sum = new Checksum();
            Flowable.fromIterable(orders)
                    .filter(Order::paid)
                    .map(Order::invoice)
                    .map(Invoice::cents)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaObservable() {
            var sum = new Checksum();
            Observable.fromIterable(orders)
                    .filter(Order::paid)
                    .map(Order::invoice)
                    .map(Invoice::cents)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long mutiny() {
            var sum = new Checksum();
            Multi.createFrom()
                    .iterable(orders)
                    .filter(Order::paid)
                    .map(Order::invoice)
                    .map(Invoice::cents)
                    .subscribe()
                    .with(sum::add);
            return sum.value();
        }

        @Benchmark
        public long pekko() {
            var sum = new Checksum();
            Source.from(orders)
                    .filter(Order::paid)
                    .map(Order::invoice)
                    .map(Invoice::cents)
                    .runForeach(sum::add, Pekko.SYSTEM)
                    .toCompletableFuture()
                    .join();
            return sum.value();
        }

        @Benchmark
        public long jdk() {
            var sum = new Checksum();
            orders.stream()
                    .filter(Order::paid)
                    .map(Order::invoice)
                    .map(Invoice::cents)
                    .forEach(sum::add);
            return sum.value();
        }
    }

    /// Ten operators.
    public static class Ten extends Records {
        @Benchmark
        public long runnel() {
            var sum = new Checksum();
            Stream.fromIterable(orders)
                    .filter(Order::paid)
                    .filter(Order::hasItems)
                    .map(Order::withFreeItem)
                    .map(Order::invoice)
                    .map(Invoice::discounted)
                    .filter(Invoice::isWorthSending)
                    .map(Invoice::shipped)
                    .map(Invoice::taxed)
                    .map(Invoice::rounded)
                    .map(Invoice::cents)
                    .runForEach(sum::add);
            return sum.value();
        }

        @Benchmark
        public long reactor() {
            var sum = new Checksum();
            Flux.fromIterable(orders)
                    .filter(Order::paid)
                    .filter(Order::hasItems)
                    .map(Order::withFreeItem)
                    .map(Order::invoice)
                    .map(Invoice::discounted)
                    .filter(Invoice::isWorthSending)
                    .map(Invoice::shipped)
                    .map(Invoice::taxed)
                    .map(Invoice::rounded)
                    .map(Invoice::cents)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaFlowable() {
            var sum = new Checksum();
            Flowable.fromIterable(orders)
                    .filter(Order::paid)
                    .filter(Order::hasItems)
                    .map(Order::withFreeItem)
                    .map(Order::invoice)
                    .map(Invoice::discounted)
                    .filter(Invoice::isWorthSending)
                    .map(Invoice::shipped)
                    .map(Invoice::taxed)
                    .map(Invoice::rounded)
                    .map(Invoice::cents)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long rxjavaObservable() {
            var sum = new Checksum();
            Observable.fromIterable(orders)
                    .filter(Order::paid)
                    .filter(Order::hasItems)
                    .map(Order::withFreeItem)
                    .map(Order::invoice)
                    .map(Invoice::discounted)
                    .filter(Invoice::isWorthSending)
                    .map(Invoice::shipped)
                    .map(Invoice::taxed)
                    .map(Invoice::rounded)
                    .map(Invoice::cents)
                    .subscribe(sum::add);
            return sum.value();
        }

        @Benchmark
        public long mutiny() {
            var sum = new Checksum();
            Multi.createFrom()
                    .iterable(orders)
                    .filter(Order::paid)
                    .filter(Order::hasItems)
                    .map(Order::withFreeItem)
                    .map(Order::invoice)
                    .map(Invoice::discounted)
                    .filter(Invoice::isWorthSending)
                    .map(Invoice::shipped)
                    .map(Invoice::taxed)
                    .map(Invoice::rounded)
                    .map(Invoice::cents)
                    .subscribe()
                    .with(sum::add);
            return sum.value();
        }

        @Benchmark
        public long pekko() {
            var sum = new Checksum();
            Source.from(orders)
                    .filter(Order::paid)
                    .filter(Order::hasItems)
                    .map(Order::withFreeItem)
                    .map(Order::invoice)
                    .map(Invoice::discounted)
                    .filter(Invoice::isWorthSending)
                    .map(Invoice::shipped)
                    .map(Invoice::taxed)
                    .map(Invoice::rounded)
                    .map(Invoice::cents)
                    .runForeach(sum::add, Pekko.SYSTEM)
                    .toCompletableFuture()
                    .join();
            return sum.value();
        }

        @Benchmark
        public long jdk() {
            var sum = new Checksum();
            orders.stream()
                    .filter(Order::paid)
                    .filter(Order::hasItems)
                    .map(Order::withFreeItem)
                    .map(Order::invoice)
                    .map(Invoice::discounted)
                    .filter(Invoice::isWorthSending)
                    .map(Invoice::shipped)
                    .map(Invoice::taxed)
                    .map(Invoice::rounded)
                    .map(Invoice::cents)
                    .forEach(sum::add);
            return sum.value();
        }
    }
}
