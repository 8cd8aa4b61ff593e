package dev.runnel.runtime.internal.buffer;

import dev.runnel.runtime.internal.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/// Keeps open the resources that some elements came from.
public interface Claim {
    void retain();

    /// Tells the resources that an element was not handled, because of `failure` or, if null, a cancellation.
    void spoil(@Nullable Throwable failure);

    /// Undoes one [#retain], which may release resources. Returns `failure`, combined with whatever that threw.
    @Nullable
    Throwable drop(Fiber fiber, @Nullable Throwable failure);
}
