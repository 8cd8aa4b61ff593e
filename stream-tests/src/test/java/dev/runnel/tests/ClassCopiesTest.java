package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.runnel.Sink;
import dev.runnel.Stream;
import java.io.File;
import java.lang.StackWalker.Option;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Each callback's class gets its own copy of a step's class, unless `-Drunnel.copies=false`.
class ClassCopiesTest {
    private static Class<?> callingStep() {
        return StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES))
                .walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                        .filter(type -> type.getPackageName().contains(".internal"))
                        .findFirst())
                .orElseThrow();
    }

    @Test
    @Tag("operators")
    void copiesAreInUseUnlessTurnedOff() {
        boolean copying = !"false".equals(System.getProperty("runnel.copies"));
        Stream<Class<?>> first = Stream.suspend(() -> Stream.of(1).map(_ -> callingStep()));
        Stream<Class<?>> second = Stream.of(1).map(_ -> callingStep());
        List<Class<?>> steps = first.concat(first).concat(second).runCollect();
        assertThat(steps).allMatch(step -> step.isHidden() == copying);
        assertThat(steps.get(1)).isSameAs(steps.get(0));
        assertThat(steps.get(2) != steps.get(0)).isEqualTo(copying);
    }

    @Test
    void aClassLoaderThatHoldsTheLibraryCanBeCollected() throws Exception {
        // The JDK's caches of method handles hold classes softly.
        assertThat(ChildJvm.run(Unloading.class, "-XX:SoftRefLRUPolicyMSPerMB=0", "-XX:+UseSerialGC"))
                .containsExactly("[[1, 2], [3, 4]]", "collected");
    }

    static final class Unloading {
        private Unloading() {}

        public static void main(String[] args) throws Exception {
            WeakReference<ClassLoader> loader = useOnce();
            // The timer thread, which a fork starts, exits once it has been idle for a while.
            await().atMost(Duration.ofSeconds(30)).until(() -> {
                System.gc();
                return loader.refersTo(null);
            });
            System.out.println("collected");
        }

        private static WeakReference<ClassLoader> useOnce() throws Exception {
            List<URL> path = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
                path.add(Path.of(entry).toUri().toURL());
            }
            try (URLClassLoader loader =
                    new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                var constructor = loader.loadClass(Application.class.getName()).getDeclaredConstructor();
                constructor.setAccessible(true);
                System.out.println(((Callable<?>) constructor.newInstance()).call());
                return new WeakReference<>(loader);
            }
        }
    }

    /// Uses callbacks of its own, and some of the JDK's, whose classes outlive it.
    static final class Application implements Callable<Object> {
        @Override
        public Object call() {
            return Stream.of(0, 2)
                    .map(x -> x + 1)
                    .mergeSorted(
                            Stream.<Integer>generate(out -> List.of(2, 4).forEach(out::write)),
                            Comparator.naturalOrder())
                    .gather(Gatherers.windowFixed(2))
                    .run(Sink.fromCollector(Collectors.toList()));
        }
    }
}
