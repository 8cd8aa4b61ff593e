package dev.runnel.tests;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.ThrowingRuns;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.option.Throttle;
import dev.runnel.option.TokenBucket;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.Snapshot;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.SingleProducerAsyncInput;
import dev.runnel.runtime.concurrent.StreamQueue;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Proxy;
import java.lang.reflect.TypeVariable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/// A null or negative argument fails at the call, and names the parameter. Methods are found by reflection, so a new
/// one is covered at once; a new class needs a sample.
class BadArgumentTest {
    private static final String PACKAGES = "dev.runnel(.option|.runtime|.runtime.concurrent)?";
    /// Any integer is a bound of a range, `List` has its own rules for indexes, and anything may be compared.
    private static final Set<String> UNRESTRICTED = Set.of("range", "subList", "equals");

    private static final Map<Class<?>, Object> SAMPLES = Map.ofEntries(
            entry(int.class, 1),
            entry(long.class, 1L),
            entry(double.class, 1.0),
            entry(TokenBucket.class, TokenBucket.of(1, Duration.ofMillis(1))),
            entry(Throttle.class, Throttle.of(1, Duration.ofMillis(1))),
            entry(Object.class, 1),
            entry(String.class, "name"),
            entry(Thread.class, new Thread()),
            entry(Snapshot.class, Stream.empty().fork(Sink.count()).snapshot()),
            entry(Class.class, Exception.class),
            entry(Throwable.class, new Boom("E")),
            entry(Exception.class, new Boom("E")),
            entry(Duration.class, Duration.ofMillis(1)),
            entry(Optional.class, Optional.empty()),
            entry(Stream.class, Stream.empty()),
            entry(ThrowingRuns.class, Stream.empty().throwing(Boom.class)),
            entry(Sink.class, Sink.count()),
            entry(Pipeline.class, Pipeline.fromFunction(s -> s)),
            entry(Channel.class, Channel.succeed(1)),
            entry(Schedule.class, Schedule.recurs(1)),
            entry(Chunk.class, Chunk.empty()),
            entry(Chunk.Builder.class, Chunk.builder()),
            entry(List.class, List.of()),
            entry(LongAdder.class, new LongAdder()),
            entry(BufferStrategy.class, BufferStrategy.unbounded()),
            entry(Concurrency.class, Concurrency.unbounded()),
            entry(StreamQueue.class, new StreamQueue<>(BufferStrategy.unbounded())),
            entry(Hub.class, new Hub<>(BufferStrategy.unbounded())),
            entry(SingleProducerAsyncInput.class, new SingleProducerAsyncInput<>()),
            entry(Running.class, Stream.empty().fork(Sink.count())),
            entry(Handoff.class, new Handoff<>()),
            entry(Scope.class, Stream.scoped(scope -> scope).runHead().orElseThrow()));

    @TestFactory
    List<DynamicTest> everyParameterIsChecked() {
        List<DynamicTest> tests = new ArrayList<>();
        for (Executable member : publicMembers()) {
            for (int i = 0; i < member.getParameterCount(); i++) {
                int index = i;
                Parameter parameter = member.getParameters()[i];
                if (!isNullable(parameter)) {
                    String name = member.getDeclaringClass().getSimpleName() + "." + member.getName() + " "
                            + parameter.getName();
                    tests.add(dynamicTest(name, () -> check(member, index)));
                }
            }
        }
        assertThat(tests).hasSizeGreaterThan(150);
        return tests;
    }

    @Test
    void aSizeOfZeroIsRefused() {
        Stream<Integer> one = Stream.of(1);
        assertThatThrownBy(() -> one.grouped(0)).hasMessage("size must be at least 1, but is 0");
        assertThatThrownBy(() -> one.rechunk(0)).hasMessageStartingWith("size ");
        assertThatThrownBy(() -> one.sliding(0, 1)).hasMessageStartingWith("size ");
        assertThatThrownBy(() -> one.sliding(1, 0)).hasMessageStartingWith("step ");
        assertThatThrownBy(() -> one.groupedWeighted(0, x -> x)).hasMessageStartingWith("maxWeight ");
    }

    private static List<Executable> publicMembers() {
        List<Executable> members = new ArrayList<>();
        for (JavaClass imported : ArchitectureTest.LIBRARY) {
            if (imported.getPackageName().matches(PACKAGES)) {
                Class<?> type = imported.reflect();
                if (Modifier.isPublic(type.getModifiers()) && !type.isEnum() && !isCallback(type)) {
                    members.addAll(List.of(type.getDeclaredMethods()));
                    members.addAll(List.of(type.getConstructors()));
                }
            }
        }
        members.removeIf(member -> !Modifier.isPublic(member.getModifiers())
                || member.isSynthetic()
                || UNRESTRICTED.contains(member.getName()));
        return members;
    }

    /// An interface that users implement, or that exists only inside a callback.
    private static boolean isCallback(Class<?> type) {
        return type.isInterface() && !type.isSealed() && !SAMPLES.containsKey(type);
    }

    private static boolean isNullable(Parameter parameter) {
        return parameter.getAnnotatedType().isAnnotationPresent(Nullable.class)
                || (parameter.getParameterizedType() instanceof TypeVariable<?> variable
                        && variable.getAnnotatedBounds()[0].isAnnotationPresent(Nullable.class));
    }

    private static void check(Executable member, int index) {
        Parameter parameter = member.getParameters()[index];
        boolean number = parameter.getType().isPrimitive();
        Object[] arguments = Arrays.stream(member.getParameterTypes())
                .map(BadArgumentTest::sample)
                .toArray();
        arguments[index] = number ? -1 : null;
        Object receiver = member instanceof Method && !Modifier.isStatic(member.getModifiers())
                ? sample(member.getDeclaringClass())
                : null;
        assertThatThrownBy(
                        () -> {
                            switch (member) {
                                case Method method -> method.invoke(receiver, arguments);
                                case Constructor<?> constructor -> constructor.newInstance(arguments);
                            }
                        },
                        "%s of %s",
                        parameter.getName(),
                        member)
                .cause()
                .isInstanceOf(number ? IllegalArgumentException.class : NullPointerException.class)
                .hasMessageStartingWith(parameter.getName() + " must ");
    }

    private static Object sample(Class<?> type) {
        if (SAMPLES.containsKey(type)) {
            return SAMPLES.get(type);
        } else if (type.isArray()) {
            return Array.newInstance(type.componentType(), 0);
        } else if (type.isEnum()) {
            return type.getEnumConstants()[0];
        }
        assertThat(type).as("add a sample of %s", type).isInterface();
        return Proxy.newProxyInstance(BadArgumentTest.class.getClassLoader(), new Class<?>[] {type}, (_, _, _) -> null);
    }
}
