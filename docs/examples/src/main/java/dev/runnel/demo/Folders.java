package dev.runnel.demo;

import dev.runnel.Stream;
import dev.runnel.io.FileStreams;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/// The files in folders, in the order of their names. A walk passes over hidden entries, special files and links to
/// folders.
final class Folders {
    private static final Set<String> BUILD_OUTPUT = Set.of("target", "node_modules");

    private Folders() {}

    static Stream<Path> files(List<String> paths) {
        return Stream.fromIterable(paths).flatMap(path -> walk(Path.of(path), Set.of()));
    }

    static Stream<Path> ownSources() {
        return walk(Path.of(System.getProperty("runnel.root", ".")), BUILD_OUTPUT)
                .filter(file -> nameOf(file).endsWith(".java"));
    }

    private static Stream<Path> walk(Path path, Set<String> skipped) {
        if (!Files.isDirectory(path)) {
            return Stream.of(path);
        }
        return FileStreams.walk(path, entry -> !nameOf(entry).startsWith(".") && !skipped.contains(nameOf(entry)))
                .filter(Files::isRegularFile);
    }

    private static String nameOf(Path path) {
        return path.getFileName().toString();
    }
}
