package dev.runnel.reference;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import java.util.Arrays;
import java.util.List;

/// One page of the reference: the operators of `subject` that have their examples in `examples`. A page of input and
/// output is *mixed*: it has no subject, each entry names its class, and the examples run in real time.
record Family(String page, String title, Class<?> subject, Class<?> examples, String guide) {
    static final List<Family> ALL = List.of(
            new Family("sources", "Sources", Stream.class, Sources.class, "[Streams](../streams.md#sources)"),
            new Family("transforming", "Transforming", Stream.class, Transforming.class, "[Streams](../streams.md)"),
            new Family("filtering", "Filtering", Stream.class, Filtering.class, "[Streams](../streams.md)"),
            new Family("grouping", "Grouping", Stream.class, Grouping.class, "[Streams](../streams.md#grouping)"),
            new Family("combining", "Combining", Stream.class, Combining.class, "[Streams](../streams.md#combining)"),
            new Family(
                    "parallel",
                    "Parallel calls and buffers",
                    Stream.class,
                    Parallel.class,
                    "[Concurrency](../concurrency.md)"),
            new Family(
                    "merging",
                    "Merging and fanning out",
                    Stream.class,
                    Merging.class,
                    "[Concurrency](../concurrency.md#merging)"),
            new Family("time", "Timing", Stream.class, Time.class, "[Time](../time.md)"),
            new Family(
                    "stopping",
                    "Stopping",
                    Stream.class,
                    Stopping.class,
                    "[Concurrency](../concurrency.md#running-in-the-background)"),
            new Family("failures", "Failures", Stream.class, Failures.class, "[Errors and cancellation](../errors.md)"),
            new Family(
                    "resources", "Resources and hooks", Stream.class, Resources.class, "[Resources](../resources.md)"),
            new Family("running", "Running", Stream.class, Runs.class, "[Streams](../streams.md#running)"),
            new Family("sink", "Sink", Sink.class, Sinks.class, "[Sinks](../sinks.md)"),
            new Family("pipeline", "Pipeline", Pipeline.class, Pipelines.class, "[Channels](../channels.md#pipelines)"),
            new Family("channel", "Channel", Channel.class, Channels.class, "[Channels](../channels.md#channels)"),
            new Family("schedule", "Schedule", Schedule.class, Schedules.class, "[Time](../time.md#schedules)"),
            mixed("files", "Files and I/O streams", FileAccess.class, "[Files and text](../files-and-text.md)"),
            mixed(
                    "formats",
                    "Text, frames and gzip",
                    Formats.class,
                    "[Text](../files-and-text.md#text) and [Framing and gzip](../framing-and-gzip.md)"),
            mixed("commands", "Commands", Commands.class, "[Processes](../processes.md)"),
            mixed("requests", "HTTP requests and events", Requests.class, "[HTTP](../http.md)"),
            mixed("connections", "TCP connections", Connections.class, "[TCP](../tcp.md)"),
            mixed("stores", "JDBC and Kafka", Stores.class, "[JDBC](../jdbc.md) and [Kafka](../kafka.md)"));

    private static Family mixed(String page, String title, Class<?> examples, String guide) {
        return new Family(page, title, void.class, examples, guide);
    }

    static List<Operation> allOperations() {
        return ALL.stream().flatMap(family -> family.operations().stream()).toList();
    }

    boolean isMixed() {
        return subject == void.class;
    }

    List<Operation> operations() {
        return Arrays.stream(examples.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Entry.class))
                .map(method -> new Operation(this, method))
                .toList();
    }

    @Override
    public String toString() {
        return page;
    }
}
