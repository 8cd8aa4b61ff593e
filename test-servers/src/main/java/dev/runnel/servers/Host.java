package dev.runnel.servers;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/// What servers and child processes need from this machine.
public final class Host {
    private Host() {}

    /// The command that runs `main` in a JVM of its own, with the classes that this one has.
    public static ProcessBuilder java(Class<?> main, List<String> options, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        String classPath = String.join(
                File.pathSeparator,
                homeOf(main).toString(),
                System.getProperty("java.class.path"),
                System.getProperty("jdk.module.path", ""));
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    private static Path homeOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /// For a child process: waits until its standard input ends, as it does however the parent dies, and then
    /// halts.
    static void haltWithParent() {
        try {
            System.in.readAllBytes();
        } catch (IOException _) {
            // A broken pipe says the same.
        }
        Runtime.getRuntime().halt(1);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /// When this JVM exits, closes `server` and then deletes its `folder`.
    static void removeAtExit(AutoCloseable server, Path folder) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try (AutoCloseable _ = () -> delete(folder)) {
                server.close();
            } catch (Exception e) {
                throw new IllegalStateException("could not remove the server in " + folder, e);
            }
        }));
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
