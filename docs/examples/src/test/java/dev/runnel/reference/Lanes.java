package dev.runnel.reference;

import dev.runnel.Stream;
import dev.runnel.runtime.Clock;
import dev.runnel.testkit.Marbles;
import dev.runnel.testkit.VirtualTime;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;

/// Records when each stream of an example emits and ends, and prints that as the lanes of a marble diagram.
public final class Lanes {
    private static final Marbles MARBLES = Marbles.ofFrame(Duration.ofSeconds(1));
    private static final SequencedMap<String, List<String>> EVENTS = new LinkedHashMap<>();

    private Lanes() {}

    /// A stream that plays `marbles`, with a lane of its own.
    static Stream<String> input(String name, String marbles) {
        return recorded(name, MARBLES.stream(marbles));
    }

    /// Runs `output`, and prints its lane below those of the inputs.
    static void draw(Stream<?> output) {
        draw("output", output);
    }

    /// Runs `stream` under a virtual clock of its own, and prints its lane.
    public static void lane(String name, Stream<?> stream) throws Exception {
        VirtualTime.run(_ -> draw(name, stream));
    }

    private static void draw(String last, Stream<?> output) {
        recorded(last, output).catchAll(_ -> Stream.empty()).runDrain();
        synchronized (EVENTS) {
            EVENTS.putLast(last, EVENTS.get(last));
            EVENTS.forEach((name, events) -> IO.println(name + ": " + String.join("; ", events)));
            EVENTS.clear();
        }
    }

    private static <A> Stream<A> recorded(String name, Stream<A> stream) {
        List<String> events = new CopyOnWriteArrayList<>();
        synchronized (EVENTS) {
            EVENTS.put(name, events);
        }
        return Stream.suspend(() -> {
            AtomicReference<String> ending = new AtomicReference<>("(stopped)");
            return stream.tap(element -> events.add(now() + element))
                    .onDone(() -> ending.set("(end)"))
                    .tapError(failure -> ending.set("(" + failure.getClass().getSimpleName() + ")"))
                    .ensuring(() -> events.add(now() + ending));
        });
    }

    private static String now() {
        return BigDecimal.valueOf(Clock.nanoTime(), 9).stripTrailingZeros().toPlainString() + "s ";
    }
}
