package dev.runnel.runtime.internal.executor;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The operators that the input of one run of a pipeline passes through, on whichever threads. If one of them is cut
/// short, it may have dropped input that it had read ahead. Inner streams and side streams are no part of it.
public final class MainLine {
    /// The executors that it goes through. Each is added before any input has reached it.
    private final Set<Executor> executors = ConcurrentHashMap.newKeySet();

    private volatile boolean cut;

    /// Goes before the pipeline.
    public <A> Stage<A, A> entrance() {
        return Stage.of(() -> new PassingStep<>() {
            @Override
            protected boolean start() throws Exception {
                for (Executor each = run; each != null; each = each.outlet.consumer()) {
                    executors.add(each);
                }
                return super.start();
            }
        });
    }

    /// Goes after the pipeline.
    public <A> Stage<A, A> exit() {
        return Stage.of(() -> new LooseEnds<>(_ -> cut = true) {
            private @Nullable Frame innerAtStart;

            @Override
            protected boolean start() throws Exception {
                innerAtStart = run.inner;
                return super.start();
            }

            @Override
            @SuppressWarnings("ReferenceEquality")
            boolean hears(@Nullable Executor cutIn) {
                return cutIn != null
                        && executors.contains(cutIn)
                        && cutIn.inner == (cutIn == run ? innerAtStart : null);
            }
        });
    }

    public boolean isCut() {
        return cut;
    }
}
