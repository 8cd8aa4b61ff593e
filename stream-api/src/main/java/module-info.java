import org.jspecify.annotations.NullMarked;

/// Streams, sinks and channels as plain blocking code.
@NullMarked
module dev.runnel {
    requires transitive dev.runnel.runtime;
    requires static micrometer.core;
    requires static context.propagation;
    requires static org.jspecify;

    exports dev.runnel;
    exports dev.runnel.micrometer;
    exports dev.runnel.option;
}
