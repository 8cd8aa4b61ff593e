package dev.runnel.runtime.internal.buffer;

import org.jspecify.annotations.Nullable;

/// An element that is kept outside a [Buffer], with the retained claim on its resources.
public record Claimed<A>(A element, @Nullable Claim claim) {}
