package dev.runnel.internal.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.buffer.Lane;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Boundary;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.LooseEnds;
import dev.runnel.runtime.internal.executor.Member;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Offshoots;
import dev.runnel.runtime.internal.executor.Receiver;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Sends upstream's elements to *branches*, and merges what those write. Each branch has a buffer and a fork.
///
/// A branch's buffer is ended by whichever comes first: upstream's ending, or the branch's own, after which its
/// elements are dropped. A cancelled upstream ends nothing, so no branch takes cancellation for an end. Upstream's
/// failure reaches each branch after its elements, and a branch that passes it on does not cancel the others.
public abstract class Routing<A, B> extends Boundary<A> {
    private record Branch<A>(Buffer<A> buffer, Lane lane) {}

    private final Crew<B> crew;
    private final BufferStrategy strategy;

    /// Used by upstream's thread alone, once that has started.
    private final List<Branch<A>> branches = new ArrayList<>();

    private final Offshoots offshoots = new Offshoots();
    private volatile @Nullable Throwable upstreamFailure;

    private Routing(Crew<B> crew, BufferStrategy strategy) {
        super(crew.served());
        this.crew = crew;
        this.strategy = strategy;
    }

    public static <A, B> Node<B> broadcast(
            Node<A> upstream, BufferStrategy strategy, List<ThrowingFunction<Node<A>, Node<B>>> branches) {
        return branching("broadcast", strategy, crew -> new Broadcast<A, B>(crew, strategy).start(upstream, branches));
    }

    public static <A, B> Node<B> partition(
            Node<A> upstream,
            ThrowingPredicate<? super A> predicate,
            BufferStrategy strategy,
            List<ThrowingFunction<Node<A>, Node<B>>> branches) {
        return branching(
                "partition",
                strategy,
                crew -> new Partition<A, B>(crew, strategy, predicate).start(upstream, branches));
    }

    public static <A, K, B> Node<B> groupByKey(
            Node<A> upstream,
            ThrowingFunction<? super A, ? extends K> key,
            int maxKeys,
            BufferStrategy strategy,
            ThrowingBiFunction<K, Node<A>, Node<B>> group) {
        return Merging.overtaking("groupByKey", output(strategy), crew -> {
            Routing<A, B> groups = new Groups<>(crew, strategy, key, maxKeys, group);
            crew.spawn(member -> {
                if (groups.feed(member, upstream) instanceof Exit.Failure<?> failed) {
                    crew.atEnd(null, failed.cause()); // it might have had more keys, so no group can speak for it
                }
            });
        });
    }

    private static <B> Node<B> branching(String operator, BufferStrategy strategy, Consumer<Crew<B>> start) {
        return LooseEnds.announcing(LooseEnd.BRANCHES, Receiver.fromCrew(operator, output(strategy), start));
    }

    /// Only a branch's input may be lossy or unbounded.
    private static BufferStrategy output(BufferStrategy input) {
        return BufferStrategy.suspend(Math.min(input.capacity(), Chunk.DEFAULT_SIZE));
    }

    /// Starts a fixed set of branches. Upstream is cancelled when the last has ended.
    final void start(Node<A> upstream, List<ThrowingFunction<Node<A>, Node<B>>> uses) {
        AtomicInteger running = new AtomicInteger(uses.size());
        StopSignal unwanted = new StopSignal();
        for (ThrowingFunction<Node<A>, Node<B>> use : uses) {
            open(use, () -> {
                if (running.decrementAndGet() == 0) {
                    unwanted.fire();
                }
            });
        }
        unwanted.onFire(crew.spawn(member -> feed(member, upstream))::cancel);
    }

    private Exit<?> feed(Member member, Node<A> upstream) {
        Exit<?> exit = member.run(upstream, this);
        if (exit instanceof Exit.Failure<?> failed) {
            upstreamFailure = failed.cause();
        }
        if (!(exit instanceof Exit.Cancelled)) {
            branches.forEach(branch -> branch.buffer.end(upstreamFailure));
        }
        return exit;
    }

    /// Returns the number of the new branch.
    final int open(ThrowingFunction<Node<A>, Node<B>> use, Runnable onEnd) {
        Buffer<A> buffer = new Buffer<>(strategy, crew.tally());
        branches.add(new Branch<>(buffer, new Lane()));
        Reading reading = new Reading();
        crew.spawn(member -> {
            branchEnded(member.run(Nodes.suspend(() -> use.apply(reading.from(buffer))), crew.newWriter()));
            reading.close();
            crew.releaseFailed(Receiver.abandon(buffer, member.fiber()));
            onEnd.run();
        });
        return branches.size() - 1;
    }

    @SuppressWarnings("ReferenceEquality")
    private void branchEnded(Exit<?> exit) {
        if (exit instanceof Exit.Failure<?> failed && failed.cause() == upstreamFailure) {
            crew.atEnd(null, failed.cause());
        } else {
            crew.failIfFailed(exit);
        }
    }

    @Override
    protected final Offshoots offshoots() {
        return offshoots;
    }

    final boolean send(int number, A element) {
        Branch<A> branch = branches.get(number);
        return write(branch.buffer, branch.lane, element);
    }

    /// How a branch reads its input. It is *open*, and then either *finished* or *closed*, whichever comes first.
    /// What is unread at closing is dropped, so a reader that has outlived its branch must not see an end.
    private final class Reading {
        private final AtomicBoolean open = new AtomicBoolean(true);

        Node<A> from(Buffer<A> buffer) {
            Node<A> finish = Nodes.suspend(() -> open.getAndSet(false)
                    ? Nodes.empty()
                    : Nodes.fail(new IllegalStateException("a branch or a group was read after its own stream had"
                            + " ended; read it inside the function that is given it, instead of emitting it")));
            return Nodes.once(
                    offshoots.branchInput(Receiver.fromBuffer("branch", buffer)).concat(finish),
                    "a branch or a group can be read only once, and so cannot be retried; to read it in parts,"
                            + " use peel");
        }

        void close() {
            if (open.getAndSet(false)) {
                offshoots.cut();
            }
        }
    }

    private static final class Broadcast<A, B> extends Routing<A, B> {
        Broadcast(Crew<B> crew, BufferStrategy strategy) {
            super(crew, strategy);
        }

        @Override
        public boolean accept(A element) {
            for (int number = 0; number < super.branches.size(); number++) {
                if (!send(number, element)) {
                    return false;
                }
            }
            return true;
        }

        /// In pieces, or one branch would get a whole chunk before the next got anything.
        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            if (super.strategy.overflow() != BufferStrategy.Overflow.SUSPEND) {
                return super.acceptAll(chunk, from);
            }
            int pieceSize = super.strategy.capacity();
            for (Chunk<A> rest = chunk.drop(from); !rest.isEmpty(); rest = rest.drop(pieceSize)) {
                for (Branch<A> branch : super.branches) {
                    if (!writeAll(branch.buffer, branch.lane, rest.take(pieceSize))) {
                        return false;
                    }
                }
            }
            return true;
        }
    }

    private static final class Partition<A, B> extends Routing<A, B> {
        private final ThrowingPredicate<? super A> predicate;

        Partition(Crew<B> crew, BufferStrategy strategy, ThrowingPredicate<? super A> predicate) {
            super(crew, strategy);
            this.predicate = predicate;
        }

        @Override
        public boolean accept(A element) {
            try {
                return send(predicate.test(element) ? 0 : 1, element);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    private static final class Groups<A, K, B> extends Routing<A, B> {
        private final ThrowingFunction<? super A, ? extends K> keyOf;
        private final int maxKeys;
        private final ThrowingBiFunction<K, Node<A>, Node<B>> group;
        private final Map<K, Integer> numbers = new HashMap<>();

        Groups(
                Crew<B> crew,
                BufferStrategy strategy,
                ThrowingFunction<? super A, ? extends K> keyOf,
                int maxKeys,
                ThrowingBiFunction<K, Node<A>, Node<B>> group) {
            super(crew, strategy);
            this.keyOf = keyOf;
            this.maxKeys = maxKeys;
            this.group = group;
        }

        @Override
        public boolean accept(A element) {
            try {
                K groupKey = Check.produced(keyOf.apply(element), "the key function of groupByKey");
                Integer number = numbers.get(groupKey);
                return send(number != null ? number : openGroup(groupKey), element);
            } catch (Exception e) {
                return fail(e);
            }
        }

        private int openGroup(K groupKey) {
            if (numbers.size() == maxKeys) {
                throw new IllegalStateException("groupByKey met more keys than its maxKeys of " + maxKeys);
            }
            int number = open(elements -> group.apply(groupKey, elements), () -> {});
            numbers.put(groupKey, number);
            return number;
        }
    }
}
