package dev.runnel.tests.production;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class UnloadingTest {
    /// What an application does with the library. It is loaded anew with each copy of that.
    public static final class Application implements Callable<Long> {
        @Override
        public Long call() {
            return Stream.range(0, 100)
                    .filter(Objects::nonNull)
                    .mapPar(2, x -> x)
                    .named("calls")
                    .retry(Schedule.recurs(1))
                    .timeout(ofMinutes(1))
                    .run(Sink.fromCollector(Collectors.counting()));
        }
    }

    @Test
    void aHundredCopiesOfTheLibraryAreAllCollected() throws Exception {
        URL[] path = Stream.of(Stream.class, Chunk.class, Application.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .runCollect()
                .toArray(URL[]::new);
        List<WeakReference<?>> loaders = new ArrayList<>();

        for (int copy = 0; copy < 100; copy++) {
            loaders.add(useAndDrop(path));
        }

        Awaitility.await().atMost(ofSeconds(30)).pollInterval(ofMillis(500)).untilAsserted(() -> {
            System.gc();
            assertThat(loaders).filteredOn(loader -> !loader.refersTo(null)).isEmpty();
        });
    }

    private static WeakReference<?> useAndDrop(URL[] path) throws Exception {
        try (var loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            var application = (Callable<?>) loader.loadClass(Application.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThat(application.call()).isEqualTo(100L);
            return new WeakReference<>(loader);
        }
    }
}
