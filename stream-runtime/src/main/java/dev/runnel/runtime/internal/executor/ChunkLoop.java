package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.lang.invoke.MethodHandles;

/// Feeds a chunk to a step, one element at a time. Each step class has its own copy of the loop, into which the JIT
/// inlines the whole chain.
abstract class ChunkLoop {
    private static final Template TEMPLATE = new Template(MethodHandles.lookup(), Copy.class);

    private static final ClassValue<ChunkLoop> LOOPS = new ClassValue<>() {
        @Override
        protected ChunkLoop computeValue(Class<?> stepClass) {
            return TEMPLATE.create(stepClass);
        }
    };

    static ChunkLoop of(Step<?, ?> step) {
        return LOOPS.get(step.getClass());
    }

    abstract <A> boolean feed(Step<A, ?> step, Chunk<A> chunk, int from);

    static final class Copy extends ChunkLoop {
        @Override
        <A> boolean feed(Step<A, ?> step, Chunk<A> chunk, int from) {
            Fiber fiber = step.run.fiber;
            for (int i = from, size = chunk.size(); i < size; i++) {
                if (fiber.mustStop()) {
                    return step.pauseAt(chunk, i);
                }
                if (!step.accept(chunk.get(i))) {
                    return step.pauseAt(chunk, i + 1);
                }
            }
            return true;
        }
    }
}
