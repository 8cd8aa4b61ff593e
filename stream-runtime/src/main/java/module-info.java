import org.jspecify.annotations.NullMarked;

/// The values, primitives and executor under Runnel's streams.
@NullMarked
@SuppressWarnings("module") // dev.runnel is compiled after this module
module dev.runnel.runtime {
    requires jdk.jfr;
    requires static org.jspecify;

    exports dev.runnel.runtime;
    exports dev.runnel.runtime.concurrent;
    exports dev.runnel.runtime.function;
    exports dev.runnel.runtime.spi;
    exports dev.runnel.runtime.internal.buffer to
            dev.runnel;
    exports dev.runnel.runtime.internal.check to
            dev.runnel;
    exports dev.runnel.runtime.internal.executor to
            dev.runnel;
    exports dev.runnel.runtime.internal.fiber to
            dev.runnel;
    exports dev.runnel.runtime.internal.watch to
            dev.runnel;
}
