package dev.runnel.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.docs.Pages;
import dev.runnel.option.Schedule;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Keeps the operator reference complete, and equal to the Javadoc and to what its examples print.
@Timeout(60)
class ReferenceTest {
    private static final List<Class<?>> CORE =
            List.of(Stream.class, Sink.class, Pipeline.class, Channel.class, Schedule.class);

    /// In these packages, an operator is a method that returns one of [#STAGES].
    private static final Pattern EXTENSIONS = Pattern.compile("dev\\.runnel\\.(io|kafka)\\.");

    private static final Set<Class<?>> STAGES = Set.of(Stream.class, Pipeline.class, Sink.class);

    static List<Family> families() {
        return Family.ALL;
    }

    @ParameterizedTest
    @MethodSource("families")
    void pageIsCurrent(Family family) throws Exception {
        Pages.check(Pages.REFERENCE.resolve(family.page() + ".md"), new ReferencePage(family).markdown());
    }

    @Test
    void everyPublicOperatorHasOneEntry() throws Exception {
        Set<String> operators = new TreeSet<>();
        CORE.forEach(type -> addMethods(type, _ -> true, operators));
        for (Path file : SourceFile.exported()) {
            Class<?> top =
                    Class.forName(SourceFile.className(file), false, getClass().getClassLoader());
            if (EXTENSIONS.matcher(top.getName()).lookingAt() && Modifier.isPublic(top.getModifiers())) {
                for (Class<?> type : top.getNestMembers()) {
                    addMethods(type, method -> STAGES.contains(method.getReturnType()), operators);
                }
            }
        }

        assertThat(Family.allOperations())
                .map(Operation::fullName)
                .as("the @Entry methods in this package")
                .containsExactlyInAnyOrderElementsOf(operators);
    }

    private static void addMethods(Class<?> type, Predicate<Method> isOperator, Set<String> names) {
        Arrays.stream(type.getMethods())
                .filter(method -> method.getDeclaringClass() == type && Modifier.isPublic(type.getModifiers()))
                .filter(isOperator)
                .forEach(method -> names.add(type.getSimpleName() + "." + method.getName()));
    }
}
