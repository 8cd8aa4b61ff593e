package dev.runnel.demo;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.runnel.Stream;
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

    @SuppressWarnings("StreamResourceLeak") // fromJavaStream closes it
    private static Stream<Path> walk(Path path, Set<String> skipped) {
        if (!Files.isDirectory(path)) {
            return Stream.of(path);
        }
        return Stream.fromJavaStream(() -> Files.list(path).sorted())
                .filter(entry -> !nameOf(entry).startsWith(".") && !skipped.contains(nameOf(entry)))
                .filter(entry -> Files.isRegularFile(entry) || Files.isDirectory(entry, NOFOLLOW_LINKS))
                .flatMap(entry -> walk(entry, skipped));
    }

    private static String nameOf(Path path) {
        return path.getFileName().toString();
    }
}
