package dev.runnel.runtime.internal.fiber;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Lets one fiber at a time wait, again and again, for a condition on volatile state.
///
/// The waiter sets `parked` before its last look at the condition, and the other side changes the state before it
/// rings. So one of them sees the other, and a waiter that is still spinning costs no unpark.
public final class Doorbell {
    private final BooleanSupplier condition;
    private final int pausesPerLook;
    private volatile @Nullable Fiber parked;

    public Doorbell(BooleanSupplier condition, int pausesPerLook) {
        this.condition = condition;
        this.pausesPerLook = pausesPerLook;
    }

    public void await(Fiber fiber) throws InterruptedException {
        if (!spin(fiber)) {
            park(fiber);
        }
    }

    /// The first half of [#await]. Tells whether the condition holds.
    public boolean spin(Fiber fiber) {
        return condition.getAsBoolean() || fiber.spinUntil(condition, pausesPerLook);
    }

    /// The second half of [#await].
    public void park(Fiber fiber) throws InterruptedException {
        parked = fiber;
        try {
            while (!condition.getAsBoolean()) {
                fiber.park();
            }
        } finally {
            parked = null;
        }
    }

    /// Call it after each change that may have made the condition true.
    public void ring() {
        Fiber waiter = parked;
        if (waiter != null && condition.getAsBoolean()) {
            waiter.unpark();
        }
    }
}
