import org.jspecify.annotations.NullMarked;

/// Virtual time, probes, marbles, leak checks and a law checker for tests of streams.
@NullMarked
module dev.runnel.testkit {
    requires transitive dev.runnel;
    requires transitive org.junit.jupiter.api;
    requires org.awaitility;
    requires static org.jspecify;

    exports dev.runnel.testkit;
}
