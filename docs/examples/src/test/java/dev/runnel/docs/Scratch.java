package dev.runnel.docs;

import dev.runnel.io.FileStreams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// A temporary folder for an example's files.
public record Scratch(Path folder) implements AutoCloseable {
    public Scratch() throws IOException {
        this(Files.createTempDirectory("recipe"));
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    @Override
    public void close() throws IOException {
        FileStreams.walk(folder).runForEach(Files::delete);
        Files.delete(folder);
    }
}
