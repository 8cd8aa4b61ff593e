package dev.runnel.option;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.Signal;
import dev.runnel.runtime.spi.Scheduler;
import java.time.Duration;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;

/// Tokens that accrue at a steady rate, up to a burst; it starts full. Any number of streams and threads may draw on
/// one bucket, and are served in the order in which they ask.
///
/// Those who wait form a line. Only its head has taken tokens, on credit, so one that is cancelled can give back
/// exactly what it took. The monitor guards the balance and the line.
public final class TokenBucket {
    /// A burst of this long's tokens makes up for the lateness of a sleep.
    private static final double DEFAULT_BURST_NANOS = 10e6;

    private final double nanosPerToken;
    private final double full;
    private final LinkedHashSet<Signal<Boolean>> line = new LinkedHashSet<>();

    /// The tokens in the bucket, measured in the time they took to accrue. Below zero, they are owed.
    private double balance;

    private long updated;
    /// The clock that `updated` was read from. Each test has its own, and starts with a full bucket.
    private @Nullable Scheduler clock;

    private TokenBucket(double nanosPerToken, double full) {
        this.nanosPerToken = nanosPerToken;
        this.full = full;
    }

    /// A bucket that spreads `tokens` evenly over each `per`. Its burst is 10 ms' worth, and at least one token.
    public static TokenBucket of(long tokens, Duration per) {
        double nanosPerToken = nanosPerToken(tokens, per);
        return new TokenBucket(nanosPerToken, Math.max(nanosPerToken, DEFAULT_BURST_NANOS));
    }

    /// A bucket that gains `tokens` in each `per`, and holds at most `burst`.
    public static TokenBucket of(long tokens, Duration per, long burst) {
        double nanosPerToken = nanosPerToken(tokens, per);
        return new TokenBucket(nanosPerToken, nanosPerToken * Check.positive(burst, "burst"));
    }

    private static double nanosPerToken(long tokens, Duration per) {
        return (double) Check.positiveNanos(per, "per") / Check.positive(tokens, "tokens");
    }

    /// Waits until `cost` tokens have accrued, and takes them. If it is interrupted, it has taken none.
    public void acquire(long cost) throws InterruptedException {
        double price = price(cost);
        Fiber fiber = Fiber.current();
        Signal<Boolean> turn = new Signal<>(fiber, false);
        double owed = 0;
        try {
            enlist(turn);
            fiber.as(Fiber.Activity.SLEEPING, turn::await);
            owed = price;
            fiber.pause(takeOnCredit(price));
            owed = 0;
        } finally {
            leave(turn, owed);
        }
    }

    /// Takes `cost` tokens if they are there, and nobody waits.
    public boolean tryAcquire(long cost) {
        return tryTake(price(cost), price(cost));
    }

    /// As [#tryAcquire], but a full bucket is enough for any cost; the rest is owed.
    public boolean tryBorrow(long cost) {
        return tryTake(price(cost), Math.min(price(cost), full));
    }

    private double price(long cost) {
        return nanosPerToken * Check.notNegative(cost, "cost");
    }

    private synchronized boolean tryTake(double price, double needed) {
        refill();
        boolean enough = price == 0 || (line.isEmpty() && needed - balance < 0.5);
        balance -= enough ? price : 0;
        return enough;
    }

    private synchronized void enlist(Signal<Boolean> turn) {
        line.add(turn);
        if (line.size() == 1) {
            turn.fire(true);
        }
    }

    /// Returns the nanoseconds until the tokens will have accrued.
    private synchronized long takeOnCredit(double price) {
        refill();
        balance -= price;
        return Math.max(0, Math.round(-balance));
    }

    private synchronized void leave(Signal<Boolean> turn, double refund) {
        balance += refund;
        boolean wasHead = line.getFirst().equals(turn);
        line.remove(turn);
        if (wasHead && !line.isEmpty()) {
            line.getFirst().fire(true);
        }
    }

    private void refill() {
        Scheduler current = Clock.scheduler();
        long now = current.nanoTime();
        balance = current.equals(clock) ? Math.min(full, balance + (double) (now - updated)) : full;
        clock = current;
        updated = now;
    }
}
