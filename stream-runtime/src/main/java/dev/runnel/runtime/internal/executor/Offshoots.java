package dev.runnel.runtime.internal.executor;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The branches that one outlet feeds. Each [MainLine] that reaches the outlet goes on from every branch, whichever of
/// the two starts first. The monitor guards both, and is held only while those further downstream are taken.
public final class Offshoots {
    private record Branch(Executor run, @Nullable InnerStream<?> inner) {}

    private final Set<MainLine> lines = new HashSet<>();
    private final List<Branch> branches = new ArrayList<>();
    private boolean cut;

    /// `input`, as that of a branch.
    public <A> Node<A> branchInput(Node<A> input) {
        return Nodes.within((run, _) -> {
            add(new Branch(run, run.inner));
            return input;
        });
    }

    /// A branch has ended before its input, which it may never have opened.
    public synchronized void cut() {
        cut = true;
        lines.forEach(MainLine::cut);
    }

    private synchronized void add(Branch branch) {
        branches.add(branch);
        lines.forEach(line -> line.traceFrom(branch.run, branch.inner));
    }

    synchronized void carry(MainLine line) {
        if (cut) {
            line.cut();
        } else if (lines.add(line)) {
            branches.forEach(branch -> line.traceFrom(branch.run, branch.inner));
        }
    }
}
