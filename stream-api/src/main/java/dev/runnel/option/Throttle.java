package dev.runnel.option;

import dev.runnel.runtime.function.ThrowingToLongFunction;
import dev.runnel.runtime.internal.check.Check;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A rate limit on elements of type `A`. By default each element costs one token, and waits for it.
public final class Throttle<A> {
    private final Supplier<TokenBucket> buckets;
    private final Supplier<TokenBucket> bucketsWhenDropping;
    private final ThrowingToLongFunction<? super A> cost;
    private final boolean dropping;
    private final @Nullable LongAdder drops;

    private Throttle(
            Supplier<TokenBucket> buckets,
            Supplier<TokenBucket> bucketsWhenDropping,
            ThrowingToLongFunction<? super A> cost,
            boolean dropping,
            @Nullable LongAdder drops) {
        this.buckets = buckets;
        this.bucketsWhenDropping = bucketsWhenDropping;
        this.cost = cost;
        this.dropping = dropping;
        this.drops = drops;
    }

    /// Each run gets a bucket of its own: see [TokenBucket#of(long, Duration)]. When [#dropping], the burst is all
    /// of `tokens`, so that a stream within the limit loses nothing.
    public static Throttle<Object> of(long tokens, Duration per) {
        return drawingOn(() -> TokenBucket.of(tokens, per), () -> TokenBucket.of(tokens, per, tokens));
    }

    /// Each run gets a bucket of its own: see [TokenBucket#of(long, Duration, long)].
    public static Throttle<Object> of(long tokens, Duration per, long burst) {
        Supplier<TokenBucket> buckets = () -> TokenBucket.of(tokens, per, burst);
        return drawingOn(buckets, buckets);
    }

    /// All runs draw on `bucket`.
    public static Throttle<Object> sharing(TokenBucket bucket) {
        Check.notNull(bucket, "bucket");
        return drawingOn(() -> bucket, () -> bucket);
    }

    private static Throttle<Object> drawingOn(Supplier<TokenBucket> buckets, Supplier<TokenBucket> whenDropping) {
        Objects.requireNonNull(buckets.get()); // bad arguments fail now, not in the run
        return new Throttle<>(buckets, whenDropping, _ -> 1, false, null);
    }

    /// Has each element cost as many tokens as `cost` says.
    public <B extends A> Throttle<B> withCost(ThrowingToLongFunction<? super B> cost) {
        return new Throttle<>(buckets, bucketsWhenDropping, Check.notNull(cost, "cost"), dropping, drops);
    }

    /// Drops the elements that would have to wait.
    public Throttle<A> dropping() {
        return new Throttle<>(bucketsWhenDropping, bucketsWhenDropping, cost, true, drops);
    }

    /// This throttle, adding one to `counter` for each element that it drops.
    public Throttle<A> countingDropsIn(LongAdder counter) {
        return new Throttle<>(buckets, bucketsWhenDropping, cost, dropping, Check.notNull(counter, "counter"));
    }

    /// The bucket for one run.
    public TokenBucket bucket() {
        return buckets.get();
    }

    /// What each element costs.
    public ThrowingToLongFunction<? super A> cost() {
        return cost;
    }

    /// Whether an element is dropped rather than wait.
    public boolean isDropping() {
        return dropping;
    }

    /// The counter given to [#countingDropsIn].
    public Optional<LongAdder> dropCounter() {
        return Optional.ofNullable(drops);
    }
}
