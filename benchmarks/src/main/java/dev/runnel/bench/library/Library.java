package dev.runnel.bench.library;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// A column of the table.
public enum Library {
    RUNNEL("Runnel"),
    REACTOR("Reactor"),
    RXJAVA("RxJava"),
    MUTINY("Mutiny"),
    PEKKO("Pekko"),
    JDK("JDK"),
    /// What a workload is measured against when that is no other stream library. Its class says what it is.
    BASELINE("Baseline");

    private final String title;

    Library(String title) {
        this.title = title;
    }

    /// The library that a benchmark method's name, plain or qualified, starts with.
    public static Library of(String method) {
        String name = method.substring(method.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(library -> name.startsWith(library.name()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown library: " + method));
    }

    /// Makes this JVM a busy one.
    public void runOtherStreams() throws IOException, ReflectiveOperationException {
        OtherStreams.run(
                switch (this) {
                    case RUNNEL, BASELINE -> List.of(RunnelStreams.class);
                    case REACTOR -> List.of(ReactorStreams.class);
                    case RXJAVA -> List.of(FlowableStreams.class, ObservableStreams.class);
                    case MUTINY -> List.of(MutinyStreams.class);
                    case PEKKO -> List.of(PekkoStreams.class);
                    case JDK -> List.of(JdkStreams.class);
                });
    }

    @Override
    public String toString() {
        return title;
    }
}
