package dev.runnel.internal;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// Acquiring, releasing and finalizers.
public final class Resources {
    private Resources() {}

    /// Writes what `acquire` returns, and closes its scope once that has been handled.
    public static <A> Node<A> emitting(ThrowingFunction<? super Scope, ? extends A> acquire, String operator) {
        return Nodes.lending(scope -> Check.produced(acquire.apply(scope), operator));
    }

    public static <A> Node<A> acquireRelease(
            Callable<? extends A> acquire, ThrowingConsumer<? super A> release, String operator) {
        return emitting(
                scope -> {
                    A resource = Check.produced(acquire.call(), operator);
                    scope.onExit(_ -> release.accept(resource));
                    return resource;
                },
                operator);
    }

    public static <R extends AutoCloseable, A> Node<A> using(
            Callable<? extends R> open, String operator, ThrowingFunction<R, Node<A>> use) {
        return Nodes.scoped(scope -> use.apply(scope.own(Check.produced(open.call(), operator))));
    }

    public static <A> Node<A> onExit(Node<A> node, ThrowingConsumer<? super Exit<@Nullable Void>> finalizer) {
        return Nodes.scoped(scope -> {
            scope.onExit(finalizer);
            return node;
        });
    }
}
