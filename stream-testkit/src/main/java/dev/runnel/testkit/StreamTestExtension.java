package dev.runnel.testkit;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/// Runs each test under a [VirtualTime] of its own, which fails it if it leaks a fork or a resource. A test method can
/// take that as a parameter, and also a [ManualSource] or [Marbles] with frames of one second.
///
/// Set-up and tear-down methods run in real time.
public final class StreamTestExtension implements InvocationInterceptor, ParameterResolver {
    private static final Set<Class<?>> SUPPLIED = Set.of(VirtualTime.class, ManualSource.class, Marbles.class);

    /// For JUnit.
    public StreamTestExtension() {}

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return SUPPLIED.contains(parameter.getParameter().getType())
                && context.getTestMethod().equals(Optional.of(parameter.getDeclaringExecutable()));
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        if (type == VirtualTime.class) {
            return timeOf(context);
        }
        return type == Marbles.class ? Marbles.ofFrame(Duration.ofSeconds(1)) : new ManualSource<>();
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Exception {
        drive(timeOf(context), test);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Exception {
        drive(timeOf(context), test);
    }

    @Override
    public void interceptDynamicTest(
            Invocation<@Nullable Void> test, DynamicTestInvocationContext call, ExtensionContext context)
            throws Exception {
        drive(new VirtualTime(), test);
    }

    private static void drive(VirtualTime time, Invocation<@Nullable Void> test) throws Exception {
        time.drive(_ -> {
            try {
                test.proceed();
            } catch (Exception | Error thrown) {
                throw thrown;
            } catch (Throwable odd) {
                throw new AssertionError(odd);
            }
        });
    }

    private static VirtualTime timeOf(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(StreamTestExtension.class))
                .computeIfAbsent(context.getUniqueId(), _ -> new VirtualTime(), VirtualTime.class);
    }
}
