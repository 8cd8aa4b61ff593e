import org.jspecify.annotations.NullMarked;

/// Bytes, text and files as streams.
@NullMarked
module dev.runnel.io {
    requires transitive dev.runnel;
    requires static org.jspecify;

    exports dev.runnel.io;
}
