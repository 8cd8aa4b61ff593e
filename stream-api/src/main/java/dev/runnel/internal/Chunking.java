package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;

/// Between a stream of elements and a stream of its chunks.
public final class Chunking {
    private static final Template CHUNKS = new Template(MethodHandles.lookup(), Chunks.class);
    private static final Template UNCHUNK = new Template(MethodHandles.lookup(), Unchunk.class);

    private Chunking() {}

    public static <A> Stage<A, Chunk<A>> chunks() {
        return CHUNKS.plainStage();
    }

    public static <A> Stage<Chunk<? extends A>, A> unchunk() {
        return UNCHUNK.plainStage();
    }

    public static <A, B> Node<B> mapChunks(
            Node<A> node, ThrowingFunction<? super Chunk<A>, ? extends Chunk<? extends B>> function) {
        return node.via(Chunking.<A>chunks())
                .via(Mapping.<Chunk<A>, Chunk<? extends B>>map(function, "mapChunks"))
                .via(Chunking.<B>unchunk());
    }

    /// A channel from chunks to chunks, as a node from elements to elements.
    public static <B> Node<B> onElements(Node<? extends Chunk<? extends B>> channel) {
        return chunks().pipeTo(channel).via(Chunking.<B>unchunk());
    }

    /// The reverse of [#onElements].
    public static <B> Node<Chunk<B>> onChunks(Node<B> node) {
        return unchunk().pipeTo(node).via(Chunking.<B>chunks());
    }

    static final class Chunks<A> extends Step<A, Chunk<A>> {
        @Override
        public boolean accept(A element) {
            return next.accept(Chunk.of(element));
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            return next.accept(chunk.drop(from));
        }

        @Override
        protected long appetite() {
            return Long.MAX_VALUE;
        }
    }

    static final class Unchunk<A> extends Step<Chunk<A>, A> {
        @Override
        public boolean accept(Chunk<A> chunk) {
            return chunk.isEmpty() || next.acceptAll(chunk, 0);
        }
    }
}
