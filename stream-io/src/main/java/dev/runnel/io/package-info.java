/// Files, processes and HTTP bodies as streams of [dev.runnel.io.Bytes], and the formats in them: text, frames, gzip
/// and server-sent events.
package dev.runnel.io;
