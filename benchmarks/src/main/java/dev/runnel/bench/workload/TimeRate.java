package dev.runnel.bench.workload;

import dev.runnel.Stream;
import java.time.Duration;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Warmup;

/// How closely `throttle` keeps its rate, over three seconds after its first burst.
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public abstract class TimeRate extends Workload {
    private static final int SECONDS = 3;

    private final int perSecond;

    TimeRate(int perSecond) {
        super(0);
        this.perSecond = perSecond;
    }

    /// One a second.
    public static class Of1 extends TimeRate {
        public Of1() {
            super(1);
        }
    }

    /// A thousand a second.
    public static class Of1000 extends TimeRate {
        public Of1000() {
            super(1000);
        }
    }

    /// A million a second.
    public static class OfMillion extends TimeRate {
        public OfMillion() {
            super(1_000_000);
        }
    }

    @Override
    public int elements() {
        return SECONDS * perSecond;
    }

    @Override
    public Optional<Ideal> ideal() {
        return Optional.of(new Ideal(1e9 / perSecond, 0.98, 1.02));
    }

    @Benchmark
    public long runnel() {
        int burst = Math.max(1, perSecond / 100);
        return Stream.range(0, burst + elements())
                .throttle(perSecond, Duration.ofSeconds(1))
                .runCount();
    }
}
