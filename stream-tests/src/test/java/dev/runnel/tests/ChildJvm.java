package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/// Runs a main class in a JVM of its own, for tests that need options.
public final class ChildJvm {
    private ChildJvm() {}

    /// Asserts that it succeeds, and returns what it printed.
    public static List<String> run(Class<?> main, String... options) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Path output = Files.createTempFile("runnel-child", ".txt");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean succeeded = child.waitFor(50, TimeUnit.SECONDS) && child.exitValue() == 0;
            assertThat(succeeded)
                    .as("%s printed%n%s", main.getSimpleName(), Files.readString(output))
                    .isTrue();
            return Files.readAllLines(output);
        } finally {
            child.destroyForcibly();
            Files.delete(output);
        }
    }
}
