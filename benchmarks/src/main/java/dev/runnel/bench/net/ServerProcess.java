package dev.runnel.bench.net;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/// A server in a JVM of its own. That prints its port, answers each byte of input with its live heap, and exits when
/// its input ends: so it cannot outlive whoever started it.
final class ServerProcess implements AutoCloseable {
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms512m",
            "-Xmx512m",
            "-XX:+AlwaysPreTouch",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-Dio.netty.leakDetection.level=disabled",
            "-Dslf4j.internal.verbosity=ERROR");

    final int port;
    private final Process process;
    private final BufferedReader answers;

    ServerProcess(Server server, Service service, List<String> jvmOptions) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), ServerProcess.class.getName()));
        command.addAll(List.of(server.name(), service.name()));
        this.process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        this.answers = process.inputReader();
        this.port = (int) answer();
    }

    public static void main(String[] args) throws IOException {
        try (Server.Started server = Server.valueOf(args[0]).start(Service.valueOf(args[1]))) {
            System.out.println(server.port());
            while (System.in.read() >= 0) {
                System.gc();
                System.out.println(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            }
        }
    }

    long liveHeapBytes() throws IOException {
        process.getOutputStream().write('?');
        process.getOutputStream().flush();
        return answer();
    }

    long cpuNanos() {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        if (process.onExit()
                .completeOnTimeout(process, 10, TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly();
        }
    }

    /// Other lines, as from a profiler, are passed on.
    private long answer() throws IOException {
        for (String line; (line = answers.readLine()) != null; System.err.println(line)) {
            if (line.matches("[0-9]+")) {
                return Long.parseLong(line);
            }
        }
        throw new IOException("the server has exited");
    }
}
