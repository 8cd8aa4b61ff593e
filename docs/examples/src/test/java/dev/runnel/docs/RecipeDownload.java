package dev.runnel.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Digest;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Http;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

class RecipeDownload {
    private static final byte[] CONTENT = "0123456789".repeat(10_000).getBytes(UTF_8);

    static void verified() throws Exception {
        String sha256 = Stream.of(Bytes.of(CONTENT)).run(Digest.sha256()).toHex();
        try (Scratch scratch = new Scratch();
                LocalSite site = LocalSite.serving(RecipeDownload::dropHalfway)) {
            Path file = scratch.file("data.bin");

            Pages.outputOf(() -> assertThatThrownBy(() -> download(site.uri(), file, "another"))
                    .hasMessageContaining("checksum"));
            assertThat(scratch.folder()).isEmptyDirectory();

            download(site.uri(), file, sha256);
            assertThat(file).hasBinaryContent(CONTENT);
        }
    }

    private static void download(URI uri, Path file, String sha256) throws IOException {
        // #region verified
        Sink<Bytes, Bytes> verified = Digest.sha256().map(digest -> {
            if (!digest.toHex().equals(sha256)) {
                throw new IOException("wrong checksum");
            }
            return digest;
        });

        long size = Http.create()
                .resumable(uri)
                .throwing(IOException.class)
                .run(verified.zip(FileStreams.write(file)))
                .second();

        IO.println("saved " + size + " bytes");
        // #endregion
    }

    private static void dropHalfway(HttpExchange exchange) throws IOException {
        String range = exchange.getRequestHeaders().getFirst("Range");
        IO.println("server: GET" + (range == null ? "" : " with Range: " + range));
        exchange.getResponseHeaders().set("ETag", "\"v1\"");
        if (range == null) {
            exchange.sendResponseHeaders(200, CONTENT.length);
            exchange.getResponseBody().write(CONTENT, 0, CONTENT.length / 2);
            exchange.getResponseBody().flush();
            throw new IOException("drops the connection");
        }
        int from = Integer.parseInt(range.replaceAll("\\D", ""));
        exchange.getResponseHeaders()
                .set("Content-Range", "bytes %d-%d/%d".formatted(from, CONTENT.length - 1, CONTENT.length));
        exchange.sendResponseHeaders(206, CONTENT.length - from);
        try (exchange) {
            exchange.getResponseBody().write(CONTENT, from, CONTENT.length - from);
        }
    }
}
