package dev.runnel.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.docs.Pages;
import dev.runnel.option.Schedule;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Keeps the operator reference complete, and equal to the Javadoc and to what its examples print.
@Timeout(60)
class ReferenceTest {
    static List<Family> families() {
        return Family.ALL;
    }

    @ParameterizedTest
    @MethodSource("families")
    void pageIsCurrent(Family family) throws Exception {
        Pages.check(Pages.REFERENCE.resolve(family.page() + ".md"), new ReferencePage(family).markdown());
    }

    @ParameterizedTest
    @ValueSource(classes = {Stream.class, Sink.class, Pipeline.class, Channel.class, Schedule.class})
    void everyPublicOperatorHasOneEntry(Class<?> subject) {
        Set<String> operators = Arrays.stream(subject.getMethods())
                .filter(method -> method.getDeclaringClass() == subject)
                .map(Method::getName)
                .collect(Collectors.toSet());
        List<String> entries = Family.ALL.stream()
                .filter(family -> family.subject() == subject)
                .flatMap(family -> family.operators().stream())
                .toList();

        assertThat(entries)
                .as("the @Entry methods for %s, in this package", subject.getSimpleName())
                .containsExactlyInAnyOrderElementsOf(operators);
    }
}
