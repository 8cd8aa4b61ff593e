package dev.runnel.testkit;

import static java.util.Objects.requireNonNull;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.testkit.Trial.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;

/// Checks that an operator or a sink keeps Runnel's guarantees. It runs it on each prefix of an input, shortest first,
/// so the case that it reports is the smallest:
///
/// - twice in a row, twice at once, and under every way of cutting the input into chunks, for the same result;
/// - with a consumer that stops, fails or is cancelled at each element;
/// - with an input that fails, is cancelled while it waits, or has a release that fails.
///
/// No run may hang, leak, swallow a failure, or leave its source open. Results are compared with `equals`. Each run
/// has virtual time of its own, and counts as waiting if it has not ended after an hour of that.
public final class LawChecker<A> {
    private static final int LONGEST_INPUT = 12;

    private enum Allowance {
        ANY_ORDER,
        RECOVERY
    }

    private final Function<Stream<A>, Stream<?>> operator;
    private final Set<Allowance> allowances;

    private LawChecker(Function<Stream<A>, Stream<?>> operator, Set<Allowance> allowances) {
        this.operator = operator;
        this.allowances = allowances;
    }

    /// A checker of what `operator` does to a stream.
    public static <A> LawChecker<A> ofOperator(Function<Stream<A>, Stream<?>> operator) {
        return new LawChecker<>(requireNonNull(operator, "operator must not be null"), Set.of());
    }

    /// A checker of `sink`: of its result, and of what it leaves for the next one.
    public static <A> LawChecker<A> ofSink(Sink<A, ?> sink) {
        requireNonNull(sink, "sink must not be null");
        return ofOperator(input -> input.peel(
                sink,
                (result, rest) ->
                        Stream.<Object>of(Collections.singletonList(result)).concat(rest)));
    }

    /// Lets the order of the output vary from run to run, as that of a merge does.
    public LawChecker<A> unordered() {
        return allowing(Allowance.ANY_ORDER);
    }

    /// Lets the operator handle or replace its input's failure.
    public LawChecker<A> recovering() {
        return allowing(Allowance.RECOVERY);
    }

    private LawChecker<A> allowing(Allowance allowance) {
        Set<Allowance> all = EnumSet.of(allowance);
        all.addAll(allowances);
        return new LawChecker<>(operator, all);
    }

    /// Throws an [AssertionError] for the smallest case that fails. `input` has at most 12 elements.
    public void check(List<? extends A> input) {
        Chunk<A> all = Chunk.copyOf(requireNonNull(input, "input must not be null"));
        if (all.size() > LONGEST_INPUT) {
            throw new IllegalArgumentException("input must have at most " + LONGEST_INPUT
                    + " elements, because every way of cutting it is tried, but has " + all.size());
        }
        for (int size = 0; size <= all.size(); size++) {
            checkAll(all.take(size));
        }
    }

    private void checkAll(Chunk<A> input) {
        Outcome plain = inCase("the input " + input + ", run twice", () -> runTwice(input));
        inCase("the input " + input + ", run twice at once", () -> runTwiceAtOnce(input));
        inCase("the input " + input + " and a release that fails", () -> failRelease(input, Integer.MAX_VALUE));
        for (int cuts = 0; cuts < 1 << Math.max(0, input.size() - 1); cuts++) {
            List<Chunk<A>> chunks = cut(input, cuts);
            inCase("the input cut into " + chunks, () -> {
                Trial<A> trial = new Trial<>(Stream.fromIterable(chunks).flatMap(Stream::fromIterable));
                return requireSame(plain, trial.run(operator.apply(trial.source())), "one element at a time");
            });
        }
        for (int count = 1; count <= Math.min(plain.elements().size(), 2 * LONGEST_INPUT); count++) {
            int position = count;
            String start = "the input " + input + " and a consumer that ";
            inCase(start + "stops at element " + count, () -> stopAt(position, input, plain));
            inCase(
                    start + "stops at element " + count + ", and a release that fails",
                    () -> failRelease(input, position));
            inCase(start + "fails at element " + count, () -> failAt(position, input));
            inCase(start + "is cancelled at element " + count, () -> {
                Trial<A> trial = trialOf(input, Stream.empty());
                return trial.run(operator.apply(trial.singly()), position);
            });
        }
        Trial<A> stalled = trialOf(input, Stream.never());
        Outcome waiting = inCase(
                "the input " + input + ", cancelled while it waits for more",
                () -> stalled.run(operator.apply(stalled.singly())));
        inCase("the input " + input + " and then a failure", () -> failAfter(input, stalled.immediate, waiting));
    }

    private Outcome runTwice(Chunk<A> input) throws Exception {
        Trial<A> trial = trialOf(input, Stream.empty());
        Stream<?> stream = operator.apply(trial.singly());
        return requireSame(trial.run(stream), trial.run(stream), "its first run");
    }

    private Outcome runTwiceAtOnce(Chunk<A> input) throws Exception {
        Trial<A> trial = trialOf(input, Stream.empty());
        // The runs take turns, so that state which they share gets mixed up.
        Stream<?> stream = operator.apply(trial.singly().tap(_ -> Clock.sleep(Duration.ofNanos(1))));
        Outcome alone = trial.run(stream);
        return requireSame(
                alone, trial.run(stream.drainFork(stream.catchAll(_ -> Stream.empty()))), "a run on its own");
    }

    private Outcome failRelease(Chunk<A> input, int count) throws Exception {
        Exception failure = new Exception("planted in a release");
        AtomicBoolean thrown = new AtomicBoolean();
        Trial<A> trial = trialOf(input, Stream.empty());
        Outcome outcome = trial.run(operator.apply(trial.singly().ensuring(() -> {
                    thrown.set(true);
                    throw failure;
                }))
                .take(count));
        require(
                !thrown.get() || outcome.reports(failure) || allowances.contains(Allowance.RECOVERY),
                "the release's failure was lost: it gave " + outcome);
        return outcome;
    }

    private Outcome stopAt(int count, Chunk<A> input, Outcome plain) throws Exception {
        Trial<A> trial = trialOf(input, Stream.empty());
        AtomicInteger needed = new AtomicInteger();
        Outcome outcome = trial.run(operator.apply(trial.singly())
                .tap(_ -> needed.set(trial.pulled.get()))
                .take(count));
        require(trial.forked || trial.pulled.get() == needed.get(), "it read on after its consumer had stopped");
        if (!allowances.contains(Allowance.ANY_ORDER)) {
            requireSame(new Outcome(plain.elements().subList(0, count), Event.end(0)), outcome, "a full run");
        }
        return outcome;
    }

    private Outcome failAt(int count, Chunk<A> input) throws Exception {
        Exception failure = new Exception("planted in the consumer");
        Trial<A> trial = trialOf(input, Stream.empty());
        Outcome outcome =
                trial.run(operator.apply(trial.singly()).zipWithIndex().map(numbered -> {
                    if (numbered.second() == count - 1) {
                        throw failure;
                    }
                    return numbered.first();
                }));
        require(outcome.failedWith(failure), "the consumer's failure was lost: it gave " + outcome);
        return outcome;
    }

    /// `due` and `waiting` are from a run whose input waited instead. An operator that ended by itself then may
    /// never reach the failure.
    private Outcome failAfter(Chunk<A> input, List<Object> due, Outcome waiting) throws Exception {
        Exception failure = new Exception("planted in the input");
        Trial<A> trial = trialOf(input, Stream.fail(failure));
        Outcome outcome = trial.run(operator.apply(trial.singly()));
        require(
                outcome.failedWith(failure)
                        || allowances.contains(Allowance.RECOVERY)
                        || (waiting.ending() != null && isSame(waiting, outcome)),
                "the failure was lost: it gave " + outcome);
        require(
                allowances.contains(Allowance.ANY_ORDER) || Collections.indexOfSubList(outcome.elements(), due) == 0,
                "elements before the failure were lost: it gave " + outcome + ", but had " + due + " ready");
        return outcome;
    }

    private Trial<A> trialOf(Chunk<A> input, Stream<A> ending) {
        return new Trial<>(Stream.fromIterable(input).concat(ending));
    }

    /// Bit `i` of `cuts` cuts after element `i`.
    private static <A> List<Chunk<A>> cut(Chunk<A> input, int cuts) {
        List<Chunk<A>> chunks = new ArrayList<>();
        for (int from = 0, until = 1; until <= input.size(); until++) {
            if (until == input.size() || (cuts >> (until - 1) & 1) == 1) {
                chunks.add(input.subList(from, until));
                from = until;
            }
        }
        return chunks;
    }

    private Outcome requireSame(Outcome expected, Outcome actual, String reference) {
        require(isSame(expected, actual), "it gave " + actual + ", but " + reference + " gives " + expected);
        return actual;
    }

    private boolean isSame(Outcome a, Outcome b) {
        return a.describeEnding().equals(b.describeEnding())
                && (allowances.contains(Allowance.ANY_ORDER)
                        ? tally(a).equals(tally(b))
                        : a.elements().equals(b.elements()));
    }

    private static Map<Object, Long> tally(Outcome outcome) {
        return outcome.elements().stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new AssertionError(problem);
        }
    }

    private static Outcome inCase(String description, Callable<Outcome> check) {
        try {
            return check.call();
        } catch (AssertionError | Exception broken) {
            throw new AssertionError("With " + description + ": " + broken.getMessage(), broken);
        }
    }
}
