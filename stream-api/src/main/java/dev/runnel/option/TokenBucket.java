package dev.runnel.option;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.internal.check.Check;
import java.time.Duration;

/// Tokens that accrue at a steady rate, up to a burst; it starts full. Any number of streams and threads may draw on
/// one bucket, and are served in the order in which they ask. The monitor guards its balance.
public final class TokenBucket {
    /// A burst of this long's tokens makes up for the lateness of a sleep.
    private static final double DEFAULT_BURST_NANOS = 10e6;

    private final double nanosPerToken;
    private final double full;

    /// The tokens in the bucket, measured in the time they took to accrue. Below zero, they are promised already.
    private double balance;

    private boolean used;
    private long updated;

    private TokenBucket(double nanosPerToken, double full) {
        this.nanosPerToken = nanosPerToken;
        this.full = full;
        this.balance = full;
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

    /// Takes `cost` tokens, and returns the nanoseconds until they will have accrued.
    public synchronized long reserve(long cost) {
        double price = refill(cost);
        balance -= price;
        return cost == 0 ? 0 : Math.max(0, Math.round(-balance));
    }

    /// Takes `cost` tokens if they are there. A cost above the burst needs a full bucket.
    public synchronized boolean tryTake(long cost) {
        double price = refill(cost);
        boolean enough = cost == 0 || Math.round(Math.min(price, full) - balance) <= 0;
        balance -= enough ? price : 0;
        return enough;
    }

    private double refill(long cost) {
        long now = Clock.nanoTime();
        if (!used || now - updated > 0) {
            balance = used ? Math.min(full, balance + (double) (now - updated)) : full;
            updated = now;
            used = true;
        }
        return nanosPerToken * Check.notNegative(cost, "cost");
    }
}
