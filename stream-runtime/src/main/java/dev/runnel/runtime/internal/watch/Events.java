package dev.runnel.runtime.internal.watch;

import java.time.Duration;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Throttle;
import jdk.jfr.Timespan;

/// What the flight recorder is told.
final class Events {
    private Events() {}

    @Name("dev.runnel.Stall")
    @Label("Stream Stall")
    @Description("A producer waited for its consumer")
    @Category("Runnel")
    @Threshold("100 ms")
    static final class Stall extends Event {
        @Label("Stage")
        String stage = "";
    }

    @Name("dev.runnel.Drop")
    @Label("Dropped Element")
    @Description("A buffer or a throttle dropped an element")
    @Category("Runnel")
    @Throttle("100/s")
    @StackTrace(false)
    static final class Drop extends Event {
        @Label("Stage")
        String stage = "";
    }

    @Name("dev.runnel.Retry")
    @Label("Retry")
    @Description("A stream or a call is going to be tried again")
    @Category("Runnel")
    static final class Retry extends Event {
        @Label("Stage")
        String stage = "";

        /// Its message may hold secrets.
        @Label("Exception")
        Class<?> exception = Exception.class;

        @Label("Delay")
        @Timespan
        long delay;
    }

    static void drop(String stage) {
        Drop event = new Drop();
        event.stage = stage;
        event.commit();
    }

    static void retry(String stage, Exception failure, Duration delay) {
        Retry event = new Retry();
        event.stage = stage;
        event.exception = failure.getClass();
        event.delay = delay.toNanos();
        event.commit();
    }
}
