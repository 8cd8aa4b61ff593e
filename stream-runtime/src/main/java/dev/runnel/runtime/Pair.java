package dev.runnel.runtime;

import org.jspecify.annotations.Nullable;

/// Two values.
public record Pair<A extends @Nullable Object, B extends @Nullable Object>(A first, B second) {}
