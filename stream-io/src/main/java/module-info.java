import org.jspecify.annotations.NullMarked;

/// Bytes, text, files, processes, HTTP, sockets and databases as streams.
@NullMarked
module dev.runnel.io {
    requires transitive dev.runnel;
    requires transitive java.net.http;
    requires transitive java.sql;
    requires static org.jspecify;

    exports dev.runnel.io;
    exports dev.runnel.io.jdbc;
    exports dev.runnel.io.net;
}
