package dev.runnel.bench.workload;

import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.workload.Records.Invoice;
import dev.runnel.bench.workload.Records.Order;
import org.openjdk.jmh.annotations.Benchmark;

/// The pipelines of [Records] beside the `for` loops that they stand for, which may be at most twice as fast.
public abstract class HandLoop<R extends Records> extends Workload {
    final R records;

    HandLoop(R records) {
        super(0.5);
        this.records = records;
    }

    @Override
    protected void prepare() {
        records.size = size;
        records.prepare();
    }

    /// Three operators.
    public static class Three extends HandLoop<Records.Three> {
        public Three() {
            super(new Records.Three());
        }

        @Benchmark
        public long runnel() {
            return records.runnel();
        }

        @Benchmark
        public long baseline() {
            var sum = new Checksum();
            for (Order order : records.orders) {
                if (order.paid()) {
                    sum.add(order.invoice().cents());
                }
            }
            return sum.value();
        }
    }

    /// Ten operators.
    public static class Ten extends HandLoop<Records.Ten> {
        public Ten() {
            super(new Records.Ten());
        }

        @Benchmark
        public long runnel() {
            return records.runnel();
        }

        @Benchmark
        public long baseline() {
            var sum = new Checksum();
            for (Order order : records.orders) {
                if (order.paid() && order.hasItems()) {
                    Invoice invoice = order.withFreeItem().invoice().discounted();
                    if (invoice.isWorthSending()) {
                        sum.add(invoice.shipped().taxed().rounded().cents());
                    }
                }
            }
            return sum.value();
        }
    }
}
