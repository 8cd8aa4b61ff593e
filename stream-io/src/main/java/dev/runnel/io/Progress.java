package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import java.util.OptionalDouble;
import java.util.OptionalLong;

/// How far a stream of bytes has come, as a [ProgressMeter] reports it.
///
/// @param transferred the bytes so far
/// @param total all the bytes, if their number is known
/// @param done whether the stream has reached its end
public record Progress(long transferred, OptionalLong total, boolean done) {
    /// Refuses a count that is negative or above the total.
    public Progress {
        if (transferred < 0 || transferred > notNull(total, "total").orElse(transferred)) {
            throw new IllegalArgumentException("transferred must be from 0 to the total, but is " + transferred);
        }
    }

    /// From 0 to 1, or nothing while the total is unknown.
    public OptionalDouble fraction() {
        if (total.isEmpty()) {
            return OptionalDouble.empty();
        }
        long all = total.getAsLong();
        return OptionalDouble.of(done && all == 0 ? 1 : (double) transferred / Math.max(1, all));
    }
}
