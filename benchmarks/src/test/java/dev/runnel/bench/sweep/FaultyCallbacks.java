package dev.runnel.bench.sweep;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicInteger;

/// Loads the table anew with every callback wrapped, so that any one call of any of them can be made to throw. The rows
/// stay as they are timed, and no new callback can be forgotten.
public final class FaultyCallbacks extends ClassLoader {
    private static final AtomicInteger CALLS = new AtomicInteger();
    private static volatile int faultyCall;
    private static volatile RuntimeException fault;

    FaultyCallbacks() {
        super(FaultyCallbacks.class.getClassLoader());
    }

    /// Counts afresh. Call number `call`, from 1, throws `failure`.
    public static void plant(int call, RuntimeException failure) {
        CALLS.set(0);
        faultyCall = call;
        fault = failure;
    }

    public static int calls() {
        return CALLS.get();
    }

    public static Object wrap(Object callback, Class<?> type) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
            if (method.getDeclaringClass() != Object.class && CALLS.incrementAndGet() == faultyCall) {
                throw fault;
            }
            try {
                return method.invoke(callback, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(Row.class.getPackageName()) || name.equals(FaultyCallbacks.class.getName())) {
            return super.loadClass(name, resolve);
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name);
        }
    }

    private Class<?> define(String name) throws ClassNotFoundException {
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            byte[] code = in.readAllBytes();
            if (name.endsWith("Rows")) {
                ClassFile files = ClassFile.of();
                code = files.transformClass(
                        files.parse(code), ClassTransform.transformingMethodBodies(FaultyCallbacks::wrapLambdas));
            }
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static void wrapLambdas(CodeBuilder code, CodeElement element) {
        code.with(element);
        if (element instanceof InvokeDynamicInstruction lambda
                && isCallback(lambda.typeSymbol().returnType())) {
            ClassDesc type = lambda.typeSymbol().returnType();
            code.loadConstant(type)
                    .invokestatic(
                            ClassDesc.of(FaultyCallbacks.class.getName()),
                            "wrap",
                            MethodTypeDesc.of(ConstantDescs.CD_Object, ConstantDescs.CD_Object, ConstantDescs.CD_Class))
                    .checkcast(type);
        }
    }

    private static boolean isCallback(ClassDesc type) {
        return type.displayName().matches("Throwing.*|Callable|Comparator|Operator");
    }
}
