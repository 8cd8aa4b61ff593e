package dev.runnel.bench.library;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// The rest of an application: other streams, of type `S`, through the operators that the workloads use.
///
/// A call inside a library stays fast while the JIT has seen at most two classes there. An application shows it many,
/// so a subclass names each operator once, and [#run] loads several copies of that subclass, each with lambda classes
/// of its own. It then joins their operators in varied orders, so that each also has varied neighbours.
abstract class OtherStreams<S> {
    static final int SIZE = 200;
    static final List<Integer> NUMBERS = IntStream.range(0, SIZE).boxed().toList();

    private static final int COPIES = 4;
    private static final int ROUNDS = 10;

    /// Makers of a stream of [#SIZE] numbers.
    abstract List<Supplier<S>> sources();

    /// A `map` and a `filter`.
    abstract List<UnaryOperator<S>> elementWise();

    /// The remaining operators.
    abstract List<UnaryOperator<S>> operators();

    abstract void drain(S stream, Checksum sum);

    static void run(List<Class<? extends OtherStreams<?>>> templates) throws IOException, ReflectiveOperationException {
        var random = new Random(1);
        List<Runnable> pipelines = new ArrayList<>();
        for (var template : templates) {
            for (int i = 0; i < COPIES; i++) {
                pipelines.addAll(copyOf(template).pipelines(random));
            }
        }
        // In turns, so that the JIT has met them all before it compiles any.
        Collections.shuffle(pipelines, random);
        for (int i = 0; i < ROUNDS; i++) {
            pipelines.forEach(Runnable::run);
        }
    }

    private static OtherStreams<?> copyOf(Class<?> template) throws IOException, ReflectiveOperationException {
        try (InputStream bytes = template.getResourceAsStream(template.getSimpleName() + ".class")) {
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClass(bytes.readAllBytes(), true, ClassOption.STRONG)
                    .lookupClass();
            return (OtherStreams<?>) copy.getDeclaredConstructor().newInstance();
        }
    }

    /// Each source through each operator, with some element-wise ones on either side.
    private List<Runnable> pipelines(Random random) {
        List<UnaryOperator<S>> all = new ArrayList<>(elementWise());
        all.addAll(operators());
        List<Runnable> pipelines = new ArrayList<>();
        for (Supplier<S> source : sources()) {
            for (UnaryOperator<S> operator : all) {
                Function<S, S> chain = someElementWise(random).andThen(operator).andThen(someElementWise(random));
                pipelines.add(() -> drain(chain.apply(source.get()), new Checksum()));
            }
        }
        return pipelines;
    }

    private Function<S, S> someElementWise(Random random) {
        List<UnaryOperator<S>> choices = elementWise();
        return random.ints(random.nextInt(3), 0, choices.size())
                .<Function<S, S>>mapToObj(choices::get)
                .reduce(Function.identity(), Function::andThen);
    }
}
