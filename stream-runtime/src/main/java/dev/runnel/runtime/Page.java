package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One answer of a paginated source: its items, and the cursor of the next page if there is one.
public record Page<A, C>(List<? extends A> items, Optional<C> next) {
    /// Refuses null.
    public Page {
        Check.notNull(items, "items");
        Check.notNull(next, "next");
    }

    /// A page that is the last one if `next` is null.
    public static <A, C> Page<A, C> of(List<? extends A> items, @Nullable C next) {
        return new Page<>(items, Optional.ofNullable(next));
    }

    /// The last page.
    public static <A, C> Page<A, C> last(List<? extends A> items) {
        return new Page<>(items, Optional.empty());
    }
}
