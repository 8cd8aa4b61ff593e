package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/// What a part of a run is doing at one moment, and the parts that feed it. The parts are read one after another while
/// the run goes on, so they may disagree slightly.
///
/// @param operator a concurrent operator such as `mapPar`; `named`; or `run` or `fork` for the operators on one thread
/// @param name the name of the stage that this part belongs to, or the empty string
/// @param state what it waits for
/// @param buffered how many elements wait in its buffer
/// @param capacity how many may wait, of each input; 0 if it has no buffer
/// @param calls how many of its parallel calls are running
/// @param location where it is in user code
/// @param upstream the parts that feed it
public record Snapshot(
        String operator,
        String name,
        State state,
        int buffered,
        int capacity,
        int calls,
        Optional<StackTraceElement> location,
        List<Snapshot> upstream) {
    /// What a part waits for.
    public enum State {
        /// Its next element.
        UPSTREAM,
        /// Its consumer.
        DOWNSTREAM,
        /// A callback, which computes or blocks.
        USER_CODE,
        /// A file, a process or the network, in a source or sink of `stream-io`.
        IO,
        /// A tick, a rate limit or a back-off.
        TIMER
    }

    /// Refuses nulls and negative counts.
    public Snapshot {
        Check.notNull(operator, "operator");
        Check.notNull(name, "name");
        Check.notNull(state, "state");
        Check.notNegative(buffered, "buffered");
        Check.notNegative(capacity, "capacity");
        Check.notNegative(calls, "calls");
        Check.notNull(location, "location");
        upstream = List.copyOf(Check.notNull(upstream, "upstream"));
    }

    /// The parts, from this one upstream, that wait for user code or I/O. If the run is slow, it is because of
    /// these.
    public List<Snapshot> busy() {
        List<Snapshot> busy = new ArrayList<>();
        if (state == State.USER_CODE || state == State.IO) {
            busy.add(this);
        }
        upstream.forEach(part -> busy.addAll(part.busy()));
        return busy;
    }

    /// A tree with a line for each part, and the consumer at the top. Parts that read alike share a line.
    @Override
    public String toString() {
        Map<String, Integer> alike = new LinkedHashMap<>();
        upstream.forEach(part -> alike.merge(part.toString(), 1, Integer::sum));
        StringBuilder tree = new StringBuilder(line()).append('\n');
        alike.forEach((text, count) -> tree.append(((count == 1 ? "" : count + " x ") + text).indent(2)));
        return tree.toString().stripTrailing();
    }

    private String line() {
        return (operator.equals("named") ? '"' + name + '"' : operator)
                + ": waits for "
                + (state == State.IO
                        ? "I/O"
                        : state.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                + (calls == 0 ? "" : ", calls " + calls)
                + (capacity == 0 ? "" : ", buffer " + buffered)
                + (capacity == 0 || capacity == Integer.MAX_VALUE ? "" : "/" + capacity)
                + location.map(frame -> ", at " + frame).orElse("");
    }
}
