import org.jspecify.annotations.NullMarked;

/// Kafka topics as streams and sinks, with at-least-once delivery.
@NullMarked
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // the client has no module descriptor
module dev.runnel.kafka {
    requires transitive dev.runnel;
    requires transitive kafka.clients;
    requires static org.jspecify;

    exports dev.runnel.kafka;
}
