package dev.runnel.runtime.internal.executor;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The operators that the input of one run of a pipeline passes through, on whichever threads. If one of them is cut
/// short, it may have dropped input that it had read ahead. Other inner streams and side streams are no part of it.
public final class MainLine {
    // What it goes through. Each is added before any input has reached it.
    private final Set<Executor> executors = ConcurrentHashMap.newKeySet();
    private final Set<InnerStream<?>> innerStreams = ConcurrentHashMap.newKeySet();

    // Where its exit is. They are set before anything upstream of that starts.
    private @Nullable Executor last;
    private @Nullable InnerStream<?> aroundTheExit;

    private volatile boolean cut;

    /// Goes before the pipeline.
    public <A> Stage<A, A> entrance() {
        return Stage.of(() -> new PassingStep<>() {
            @Override
            protected boolean start() throws Exception {
                traceFrom(run, run.inner);
                return super.start();
            }

            @Override
            protected void upstreamFailed(Exception failure) {
                cut();
                fail(failure);
            }
        });
    }

    /// Goes after the pipeline.
    public <A> Stage<A, A> exit() {
        return Stage.of(() -> new LooseEnds<>(_ -> cut()) {
            @Override
            protected boolean start() throws Exception {
                last = run;
                aroundTheExit = run.inner;
                return super.start();
            }

            @Override
            boolean hears(@Nullable Executor cutIn) {
                return cutIn != null
                        && executors.contains(cutIn)
                        && (isOutermost(cutIn.inner) || innerStreams.contains(cutIn.inner));
            }
        });
    }

    void cut() {
        cut = true;
    }

    public boolean isCut() {
        return cut;
    }

    void traceFrom(Executor first, @Nullable InnerStream<?> innerOfFirst) {
        InnerStream<?> inner = innerOfFirst;
        for (Executor run = first; run != null; run = run.outlet.consumer) {
            for (; inner != null && !isOutermost(inner); inner = inner.outer) {
                inner.carriesInput = true;
                innerStreams.add(inner);
            }
            executors.add(run);
            if (run.equals(last)) {
                return;
            }
            Optional.ofNullable(run.outlet.offshoots()).ifPresent(branches -> branches.carry(this));
            inner = run.outlet.innerOfConsumer;
        }
    }

    private boolean isOutermost(@Nullable InnerStream<?> inner) {
        return inner == null || inner.equals(aroundTheExit);
    }
}
