package dev.runnel.runtime.internal.fiber;

import java.util.function.BooleanSupplier;

/// Waits a few microseconds without parking, for as long as that has lately paid off. It belongs to one fiber.
final class Spinner {
    private static final int MOST_PAUSES = 512;

    /// Two threads that have both given up only ever see each other's slow wake-ups, so now and then one must try.
    private static final int WAITS_BETWEEN_TRIES = 32;

    /// Long enough to outlast such a wake-up.
    private static final int PAUSES_OF_A_TRY = 2048;

    /// To park and wake a platform thread takes system calls.
    private static final int PATIENCE_OF_A_PLATFORM_THREAD = 4;

    private final int most;
    private int pauses;
    private int skipped;

    Spinner(Thread thread) {
        most = MOST_PAUSES * (thread.isVirtual() ? 1 : PATIENCE_OF_A_PLATFORM_THREAD);
        pauses = most / 2;
    }

    boolean spinUntil(BooleanSupplier ready, int pausesPerLook) {
        int budget = pauses;
        if (budget < pausesPerLook) {
            if (++skipped % WAITS_BETWEEN_TRIES != 0) {
                return false;
            }
            budget = PAUSES_OF_A_TRY;
        }
        for (int spent = 0; spent < budget; spent += pausesPerLook) {
            pause(pausesPerLook);
            if (ready.getAsBoolean()) {
                pauses = most;
                return true;
            }
        }
        pauses /= 2;
        return false;
    }

    static void pause(int pauses) {
        for (int i = 0; i < pauses; i++) {
            Thread.onSpinWait();
        }
    }
}
