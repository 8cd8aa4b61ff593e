package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/// Fails a test that leaves a socket, a pipe, a child process or a thread of a pipe behind.
final class NoLeaks implements BeforeEachCallback, AfterEachCallback {
    private static final AtomicBoolean WARM = new AtomicBoolean();

    private Set<Object> before = Set.of();

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        if (!WARM.getAndSet(true)) {
            // The JDK opens a socket of its own on first use, and keeps it.
            try (ScriptedServer server =
                            new ScriptedServer(ServerSocketFactory.getDefault(), call -> call.respond(200, "warm"));
                    HttpClient client = HttpClient.newHttpClient()) {
                Http.on(client).get(server.uri()).runDrain();
            }
        }
        before = open();
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        Eventually.eventually(
                () -> assertThat(open()).filteredOn(it -> !before.contains(it)).isEmpty());
    }

    /// How many descriptors are open on `path` or below it, deleted files included.
    static long descriptors(Path path) throws IOException {
        Path real = path.toRealPath();
        return openFiles().filter(open -> open.startsWith(real)).runCount();
    }

    static List<Thread> pipeThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("runnel-(stdin|stdout|stderr|pipe)"))
                .toList();
    }

    private static Set<Object> open() {
        Set<Object> open = new HashSet<>(pipeThreads());
        ProcessHandle.current().descendants().forEach(open::add);
        openFiles()
                .map(Path::toString)
                .filter(target -> target.matches("(socket|pipe):.*|.*\\.tmp.*"))
                .runForEach(open::add);
        return open;
    }

    /// What each descriptor of this process is open on. Nothing, on a system without /proc.
    private static Stream<Path> openFiles() {
        return Stream.fromJavaStream(() -> Files.list(Path.of("/proc/self/fd")))
                .flatMap(link -> Stream.fromCallable(() -> Files.readSymbolicLink(link))
                        .catchSome(NoSuchFileException.class, _ -> Stream.empty()))
                .catchSome(NoSuchFileException.class, _ -> Stream.empty());
    }
}
