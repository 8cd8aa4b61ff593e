package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.internal.watch.Segment;
import dev.runnel.runtime.internal.watch.Tally;
import dev.runnel.runtime.internal.watch.Traces;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// The downstream end of a named stage. It counts what passes, and notes on which side of it the thread is.
public final class NamedStep<A> extends Step<A, A> {
    private static final Template TEMPLATE = new Template(MethodHandles.lookup(), NamedStep.class);

    private final Tally tally;

    @SuppressWarnings("NullAway.Init") // start() comes first
    private Segment segment;

    NamedStep(String name) {
        this.tally = new Tally(name);
    }

    public static <A> Stage<A, A> stage(String name) {
        return TEMPLATE.plainStage(name);
    }

    @Override
    protected boolean start() {
        segment = new Segment(place, "named", tally, run::fiber);
        place = segment;
        hasCallback = next.hasCallback;
        Open open = new Open(segment, tally);
        run.push(open);
        open.announce();
        return true;
    }

    @Override
    public boolean accept(A element) {
        tally.emitted(1);
        segment.delivering(true);
        return handled(next.accept(element));
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        if (hasCallback) {
            return super.acceptAll(chunk, from);
        }
        tally.emitted(chunk.size() - from);
        segment.delivering(true);
        return handled(next.acceptAll(chunk, from));
    }

    @Override
    protected long appetite() {
        return next.appetite();
    }

    @Override
    protected void carryOn() {
        segment.delivering(false);
    }

    private boolean handled(boolean atOnce) {
        segment.delivering(!atOnce);
        return atOnce || pause();
    }

    static final class Open extends Frame.Holder {
        private final Segment segment;
        private final Tally tally;
        private final List<Consumer<Exit<?>>> listeners = new ArrayList<>(1);
        private final Runnable leave;

        Open(Segment segment, Tally tally) {
            this.segment = segment;
            this.tally = tally;
            this.leave = Tally.enter(segment);
            segment.open();
        }

        void announce() {
            Tally.LISTENERS.forEach(listener -> listeners.add(listener.started(tally)));
        }

        @Override
        void failed(Executor run, Exception failure) {
            Traces.passed(failure, "named", tally);
            close(run);
        }

        @Override
        void close(Executor run) {
            segment.close();
            leave.run();
            // Downstream's failure is not this stage's.
            Exit<?> exit = run.isFailing() && segment.isDelivering() ? new Exit.Cancelled<>() : run.exit();
            listeners.forEach(listener -> listener.accept(exit));
        }
    }
}
