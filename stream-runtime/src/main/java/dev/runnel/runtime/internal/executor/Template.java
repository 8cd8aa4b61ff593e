package dev.runnel.runtime.internal.executor;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A class that is copied for each callback class. One shared `MapStep.accept` would see every lambda of an
/// application, and the JIT would inline none; a private copy sees one.
///
/// A template has one constructor, and must stay flat: a copy fails to verify if a lambda or an inner class captures
/// `this`, or if `this` is passed as the template's own type. Its static fields are not shared.
public final class Template {
    private static final boolean COPYING = !"false".equals(System.getProperty("runnel.copies"));
    private static final MethodType FACTORY = MethodType.methodType(Object.class, Object[].class);

    private final MethodHandles.Lookup lookup;
    private final Class<?> type;

    /// Null stands for the template itself.
    private final ClassValue<@Nullable MethodHandle> copies = new ClassValue<>() {
        @Override
        protected @Nullable MethodHandle computeValue(Class<?> key) {
            return COPYING && !wouldPinLibrary(key) ? copy() : null;
        }
    };

    // Both are computed at most a few times, always to the same value.
    private volatile byte @Nullable [] bytes;
    private volatile @Nullable MethodHandle original;

    /// `lookup` must be from the package of `type`.
    public Template(MethodHandles.Lookup lookup, Class<?> type) {
        this.lookup = lookup;
        this.type = type;
    }

    /// A stage whose steps are built from `arguments`, of which the first is the callback.
    public <A, B> Stage<A, B> stage(@Nullable Object... arguments) {
        Class<?> key = Objects.requireNonNull(arguments[0]).getClass();
        MethodHandle factory = factory(key);
        return new Stage<>() {
            @Override
            Step<A, B> newStep(Step<B, ?> next) {
                Step<A, B> step = construct(factory, arguments);
                step.key = key;
                step.hasCallback = true;
                return step;
            }
        };
    }

    /// A stage without a callback. Its steps borrow the nearest one downstream.
    public <A, B> Stage<A, B> plainStage(Object... arguments) {
        return new Stage<>() {
            @Override
            Step<A, B> newStep(Step<B, ?> next) {
                return create(next.key, arguments);
            }
        };
    }

    /// A node for a [Source] that is built from `arguments`. The step it feeds picks the copy, unless `callback`
    /// does.
    public <A> Node<A> source(@Nullable Object callback, @Nullable Object... arguments) {
        return new Node<>() {
            @Override
            @Nullable
            Node<?> open(Executor run, Step<A, ?> next) throws Exception {
                Source<A> source = create((callback == null ? next : callback).getClass(), arguments);
                return source.start(run, next);
            }
        };
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <T> T create(Class<?> key, @Nullable Object... arguments) {
        return construct(factory(key), arguments);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T construct(MethodHandle factory, @Nullable Object[] arguments) {
        try {
            return (T) (Object) factory.invokeExact(arguments);
        } catch (Throwable thrown) {
            throw Failures.rethrow(thrown);
        }
    }

    private MethodHandle factory(Class<?> key) {
        MethodHandle factory = copies.get(key);
        if (factory == null) {
            factory = original;
        }
        if (factory == null) {
            factory = factoryOf(type);
            original = factory;
        }
        return factory;
    }

    /// A copy lives as long as its key, and keeps the library's class loader alive.
    private boolean wouldPinLibrary(Class<?> key) {
        ClassLoader library = type.getClassLoader();
        return !descends(key.getClassLoader(), library) && !descends(ClassLoader.getSystemClassLoader(), library);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean descends(@Nullable ClassLoader loader, @Nullable ClassLoader ancestor) {
        return loader == ancestor || (loader != null && descends(loader.getParent(), ancestor));
    }

    private @Nullable MethodHandle copy() {
        try {
            byte[] code = bytes();
            return code == null
                    ? null
                    : factoryOf(lookup.defineHiddenClass(code, true).lookupClass());
        } catch (VerifyError notFlat) {
            throw notFlat;
        } catch (IOException | IllegalAccessException | RuntimeException | Error _) {
            return null; // this platform defines no classes; a native image says so with an Error of its own
        }
    }

    private byte @Nullable [] bytes() throws IOException {
        if (bytes == null) {
            String file = type.getName().replace('.', '/').concat(".class");
            try (InputStream in = type.getModule().getResourceAsStream(file)) {
                bytes = in == null ? null : in.readAllBytes();
            }
        }
        return bytes;
    }

    private MethodHandle factoryOf(Class<?> version) {
        try {
            MethodHandle constructor = lookup.unreflectConstructor(version.getDeclaredConstructors()[0]);
            return constructor
                    .asSpreader(Object[].class, constructor.type().parameterCount())
                    .asType(FACTORY);
        } catch (IllegalAccessException e) {
            throw new LinkageError(type.getName(), e);
        }
    }
}
