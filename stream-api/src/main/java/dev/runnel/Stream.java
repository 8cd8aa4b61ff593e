package dev.runnel;

import static dev.runnel.runtime.internal.check.Check.nanos;
import static dev.runnel.runtime.internal.check.Check.notNegative;
import static dev.runnel.runtime.internal.check.Check.notNull;
import static dev.runnel.runtime.internal.check.Check.positive;
import static dev.runnel.runtime.internal.check.Check.positiveNanos;

import dev.runnel.internal.Chunking;
import dev.runnel.internal.Diverting;
import dev.runnel.internal.Endings;
import dev.runnel.internal.Filtering;
import dev.runnel.internal.Gathering;
import dev.runnel.internal.Grouping;
import dev.runnel.internal.Mapping;
import dev.runnel.internal.Neighbours;
import dev.runnel.internal.Resources;
import dev.runnel.internal.Slicing;
import dev.runnel.internal.Sources;
import dev.runnel.internal.Zipping;
import dev.runnel.internal.concurrent.Buffering;
import dev.runnel.internal.concurrent.Conflating;
import dev.runnel.internal.concurrent.Emitting;
import dev.runnel.internal.concurrent.FlatMerging;
import dev.runnel.internal.concurrent.Halting;
import dev.runnel.internal.concurrent.Merging;
import dev.runnel.internal.concurrent.Outputs;
import dev.runnel.internal.concurrent.ParallelMap;
import dev.runnel.internal.concurrent.PushSources;
import dev.runnel.internal.concurrent.Racing;
import dev.runnel.internal.concurrent.Routing;
import dev.runnel.internal.concurrent.Sharing;
import dev.runnel.internal.concurrent.Stopping;
import dev.runnel.internal.concurrent.ZipLatest;
import dev.runnel.internal.flow.Publication;
import dev.runnel.internal.flow.Subscribing;
import dev.runnel.internal.time.Aggregating;
import dev.runnel.internal.time.Latest;
import dev.runnel.internal.time.Pacing;
import dev.runnel.internal.time.Repeating;
import dev.runnel.internal.time.Timed;
import dev.runnel.internal.time.Timeout;
import dev.runnel.option.Concurrency;
import dev.runnel.option.HaltStrategy;
import dev.runnel.option.Schedule;
import dev.runnel.option.Throttle;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Emitter;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.Output;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.Pull;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingBiConsumer;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.function.ThrowingToLongFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.DoneValues;
import dev.runnel.runtime.internal.executor.ForkedRun;
import dev.runnel.runtime.internal.executor.Iterables;
import dev.runnel.runtime.internal.executor.Leftovers;
import dev.runnel.runtime.internal.executor.NamedStep;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Pipes;
import dev.runnel.runtime.internal.executor.Runs;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.TapSink;
import java.time.Duration;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.Gatherer;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/// A description of a sequence of elements and its ending. Nothing happens until a `run…` method is called. A stream is
/// immutable, and can be run any number of times, also at once.
///
/// A run means what the same `for` loop means: callbacks run one element at a time, in order and only on demand, on
/// the caller's thread. Operators that read ahead or fork say so. Every callback may throw, which fails the stream
/// after the elements that came before. Null is not an element.
///
/// A stream is a [Channel] that writes chunks.
public final class Stream<A> {
    final Node<A> node;

    Stream(Node<A> node) {
        this.node = node;
    }

    // Sources

    /// A stream without elements.
    public static <A> Stream<A> empty() {
        return new Stream<>(Nodes.empty());
    }

    /// A stream of one element.
    public static <A> Stream<A> of(A element) {
        return new Stream<>(Nodes.single(notNull(element, "element")));
    }

    /// A stream of `elements`, which are copied.
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <A> Stream<A> of(A... elements) {
        return new Stream<>(Nodes.chunk(Chunk.of(elements)));
    }

    /// A stream that emits nothing, and waits until it is cancelled or gracefully stopped.
    public static <A> Stream<A> never() {
        return new Stream<>(Sources.never());
    }

    /// A stream that fails with `failure`.
    public static <A> Stream<A> fail(Throwable failure) {
        return new Stream<>(Nodes.fail(notNull(failure, "failure")));
    }

    /// The integers from `from` up to but without `until`.
    public static Stream<Integer> range(int from, int until) {
        return new Stream<>(Sources.range(from, until));
    }

    /// `seed`, `function(seed)`, `function(function(seed))` and so on, without end.
    public static <A> Stream<A> iterate(A seed, ThrowingFunction<? super A, ? extends A> function) {
        return new Stream<>(Sources.<A>iterate(notNull(seed, "seed"), notNull(function, "function")));
    }

    /// Calls `function` on a state for a pair of an element and the next state, until it returns nothing.
    public static <A, S> Stream<A> unfold(S seed, ThrowingFunction<? super S, Optional<Pair<A, S>>> function) {
        return new Stream<>(Sources.<S, A>unfold(notNull(seed, "seed"), notNull(function, "function")));
    }

    /// The items of each page. The next page is fetched when they are used up and more are wanted.
    public static <A, C> Stream<A> paginate(C first, ThrowingFunction<? super C, Page<A, C>> fetch) {
        return new Stream<>(Sources.<C, A>paginate(notNull(first, "first"), notNull(fetch, "fetch")));
    }

    /// `value`, without end.
    public static <A> Stream<A> repeatValue(A value) {
        return new Stream<>(Sources.repeatValue(notNull(value, "value")));
    }

    /// The results of calling `callable` again and again, without end.
    public static <A> Stream<A> repeatCallable(Callable<? extends A> callable) {
        return new Stream<>(Sources.<A>repeatCallable(notNull(callable, "callable")));
    }

    /// The results of calling `callable` until it returns null, as in `repeatUntilNull(reader::readLine)`.
    public static <A> Stream<A> repeatUntilNull(Callable<? extends @Nullable A> callable) {
        return new Stream<>(Sources.<A>repeatUntilNull(notNull(callable, "callable")));
    }

    /// The result of one call in each run.
    public static <A> Stream<A> fromCallable(Callable<? extends A> callable) {
        return new Stream<>(Nodes.<A>called(notNull(callable, "callable")));
    }

    /// The elements of `elements`, iterated anew in each run. The JDK's array-backed lists are read a chunk at a
    /// time; anything else is asked for one element at a time.
    public static <A> Stream<A> fromIterable(Iterable<? extends A> elements) {
        return new Stream<>(Iterables.<A>of(notNull(elements, "elements"), "fromIterable"));
    }

    /// The elements of an iterator that is opened in each run.
    public static <A> Stream<A> fromIterator(Callable<? extends Iterator<? extends A>> open) {
        return new Stream<>(Sources.<A>fromIterator(notNull(open, "open")));
    }

    /// The elements of `chunks`, with their borders kept.
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <A> Stream<A> fromChunks(Chunk<? extends A>... chunks) {
        return new Stream<>(Nodes.chunk(Chunk.of(notNull(chunks, "chunks"))).via(Chunking.<A>unchunk()));
    }

    /// The elements of a JDK stream that is opened in each run, and closed after use.
    public static <A> Stream<A> fromJavaStream(Callable<? extends java.util.stream.Stream<? extends A>> open) {
        return new Stream<>(Sources.<A>fromJavaStream(notNull(open, "open")));
    }

    /// Waits for `future`, and emits its value or fails with its exception. Cancelling the run leaves the future
    /// alone.
    public static <A> Stream<A> fromFuture(Future<? extends A> future) {
        return new Stream<>(Sources.<A>fromFuture(notNull(future, "future")));
    }

    /// The stream that `channel` is. It gets no input, and its done value is dropped.
    public static <A> Stream<A> fromChannel(Channel<?, ? extends Chunk<? extends A>, ?> channel) {
        return new Stream<>(Pipes.closed(notNull(channel, "channel").node).via(Chunking.<A>unchunk()));
    }

    /// Makes the stream anew each time it starts.
    public static <A> Stream<A> suspend(Callable<? extends Stream<? extends A>> factory) {
        notNull(factory, "factory");
        return new Stream<>(Nodes.suspend(() -> nodeOf(factory.call(), "suspend")));
    }

    /// A stream as blocking code that writes its elements. It runs on the consumer's thread, unless the consumer
    /// has to pull it (as the argument of `zip`, or for an iterator); then it gets a virtual thread.
    public static <A> Stream<A> generate(ThrowingConsumer<? super Output<A>> body) {
        return new Stream<>(Sources.<A>generate(notNull(body, "body")));
    }

    /// A stream of what a callback API emits. In each run, `register` subscribes and returns the action that
    /// unsubscribes; both run on a virtual thread of the run.
    public static <A> Stream<A> async(
            BufferStrategy strategy, ThrowingFunction<? super Emitter<A>, ? extends ThrowingRunnable> register) {
        return new Stream<>(Emitting.<A>node(notNull(strategy, "strategy"), notNull(register, "register")));
    }

    /// Takes from `queue` until it ends, one element at a time, so that what is not asked for stays queued.
    public static <A> Stream<A> fromQueue(StreamQueue<A> queue) {
        return new Stream<>(PushSources.fromQueue(notNull(queue, "queue")));
    }

    /// Takes from a JDK queue, one element at a time and without end.
    public static <A> Stream<A> fromBlockingQueue(BlockingQueue<? extends A> queue) {
        return new Stream<>(PushSources.<A>fromBlockingQueue(notNull(queue, "queue")));
    }

    /// What is published to `hub` while this stream runs.
    public static <A> Stream<A> fromHub(Hub<A> hub) {
        return new Stream<>(PushSources.fromHub(notNull(hub, "hub")));
    }

    /// As [#fromPublisher(Flow.Publisher, int)], with a buffer of 256.
    public static <A> Stream<A> fromPublisher(Flow.Publisher<? extends A> publisher) {
        return fromPublisher(publisher, Subscribing.DEFAULT_BUFFER_SIZE);
    }

    /// What `publisher` sends. Each run subscribes on a fork, and asks for at most `bufferSize` elements beyond
    /// those that have been handled. Unless the publisher has ended, it is cancelled when the run ends.
    public static <A> Stream<A> fromPublisher(Flow.Publisher<? extends A> publisher, int bufferSize) {
        return new Stream<>(Subscribing.<A>node(notNull(publisher, "publisher"), positive(bufferSize, "bufferSize")));
    }

    /// 0 at once, and then 1, 2 and so on at the start + k × `period`. If the consumer misses ticks, one of them
    /// comes at once and the others are skipped. A graceful stop ends it.
    public static Stream<Long> tick(Duration period) {
        return new Stream<>(Pacing.tick(period));
    }

    /// 0, 1, 2 and so on, each after a delay of `schedule` that starts when it is asked for. It ends with the
    /// schedule, or at a graceful stop.
    public static Stream<Long> fromSchedule(Schedule<? super Long> schedule) {
        return new Stream<>(Pacing.fromSchedule(notNull(schedule, "schedule")));
    }

    /// The stream that `open` makes of a cursor. After an exception it is opened again, as often as `schedule`
    /// says, with the cursor after the last element that was delivered: so nothing is repeated or skipped.
    public static <A, C> Stream<A> resumable(
            C start,
            ThrowingFunction<? super C, ? extends Stream<? extends A>> open,
            ThrowingFunction<? super A, ? extends C> cursorAfter,
            Schedule<? super Exception> schedule) {
        notNull(open, "open");
        return new Stream<>(Repeating.<C, A>resumable(
                notNull(start, "start"),
                cursor -> nodeOf(open.apply(cursor), "resumable"),
                notNull(cursorAfter, "cursorAfter"),
                notNull(schedule, "schedule")));
    }

    // Resources

    /// Emits one resource, and releases it once it has been handled downstream.
    public static <A> Stream<A> acquireRelease(Callable<? extends A> acquire, ThrowingConsumer<? super A> release) {
        return new Stream<>(Resources.<A>acquireRelease(
                notNull(acquire, "acquire"), notNull(release, "release"), "acquireRelease"));
    }

    /// Emits what `acquire` returns, and closes its scope once that has been handled downstream.
    public static <A> Stream<A> scoped(ThrowingFunction<? super Scope, ? extends A> acquire) {
        return new Stream<>(Resources.<A>emitting(notNull(acquire, "acquire"), "scoped"));
    }

    /// Opens a resource, emits the stream that `use` makes of it, and closes it: try-with-resources. A concurrent
    /// operator downstream may still hold elements then; if they need the resource, use [#acquireRelease].
    public static <R extends AutoCloseable, A> Stream<A> using(
            Callable<? extends R> open, ThrowingFunction<? super R, ? extends Stream<? extends A>> use) {
        notNull(use, "use");
        return new Stream<>(Resources.<R, A>using(
                notNull(open, "open"), "using", resource -> nodeOf(use.apply(resource), "using")));
    }

    /// Makes the stream anew each time it starts, in a scope that closes when the stream does.
    public static <A> Stream<A> unwrapScoped(ThrowingFunction<? super Scope, ? extends Stream<? extends A>> factory) {
        notNull(factory, "factory");
        return new Stream<>(Nodes.scoped(scope -> nodeOf(factory.apply(scope), "unwrapScoped")));
    }

    /// Runs `finalizer` however this stream ends, after everything upstream has been released.
    public Stream<A> ensuring(ThrowingRunnable finalizer) {
        notNull(finalizer, "finalizer");
        return onExit(_ -> finalizer.run());
    }

    /// As [#ensuring], and says how it ended. A failure downstream counts as a failure, and a consumer that has had
    /// enough as a success. Upstream of a buffer or of parallel calls it tells only of that fork: a success if the
    /// stream had ended, and otherwise a cancellation.
    public Stream<A> onExit(ThrowingConsumer<? super Exit<@Nullable Void>> finalizer) {
        return new Stream<>(Resources.onExit(node, notNull(finalizer, "finalizer")));
    }

    /// Runs `action` before this stream starts.
    public Stream<A> onStart(ThrowingRunnable action) {
        return new Stream<>(Endings.after(notNull(action, "action"), node));
    }

    /// Runs `action` if this stream reaches its end: not after a failure, nor when its consumer stops early.
    public Stream<A> onDone(ThrowingRunnable action) {
        return new Stream<>(node.concat(Endings.after(notNull(action, "action"), Nodes.empty())));
    }

    /// Tells `listener` of each [LooseEnd] upstream while this stream is open. It may hear more than once of one
    /// cause, and on any of the run's threads. If it has heard of none but overtaking by the end, then upstream has
    /// dropped only what a filter or a strategy was meant to. So put it last, to learn whether all that a source
    /// emitted may be acknowledged.
    public Stream<A> onLooseEnd(ThrowingConsumer<? super LooseEnd> listener) {
        return new Stream<>(Endings.onLooseEnd(node, notNull(listener, "listener")));
    }

    // Transforming

    /// Transforms each element.
    public <B> Stream<B> map(ThrowingFunction<? super A, ? extends B> function) {
        return then(Mapping.<A, B>map(notNull(function, "function"), "map"));
    }

    /// Transforms each element, and skips the nulls.
    public <B> Stream<B> mapNotNull(ThrowingFunction<? super A, ? extends @Nullable B> function) {
        return then(Filtering.<A, B>mapNotNull(notNull(function, "function")));
    }

    /// Transforms each chunk. Behind a callback, chunks have one element unless [#rechunk] reads ahead.
    public <B> Stream<B> mapChunks(ThrowingFunction<? super Chunk<A>, ? extends Chunk<? extends B>> function) {
        return new Stream<>(Chunking.<A, B>mapChunks(node, notNull(function, "function")));
    }

    /// Replaces each element with several, which are iterated on demand.
    public <B> Stream<B> mapConcat(ThrowingFunction<? super A, ? extends Iterable<? extends B>> function) {
        return then(Mapping.<A, B>mapConcat(notNull(function, "function")));
    }

    /// Transforms each element with a state: `function` returns a pair of the next state and the element to emit.
    public <S, B> Stream<B> mapAccum(S zero, ThrowingBiFunction<? super S, ? super A, Pair<S, B>> function) {
        return then(Mapping.<A, S, B>mapAccum(notNull(zero, "zero"), notNull(function, "function")));
    }

    /// Emits `zero`, and then the state after each element is folded in.
    public <S> Stream<S> scan(S zero, ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return then(Mapping.<A, S>scan(notNull(zero, "zero"), notNull(function, "function")));
    }

    /// Gives each element to `action` before passing it on.
    public Stream<A> tap(ThrowingConsumer<? super A> action) {
        return then(Mapping.<A>tap(notNull(action, "action")));
    }

    /// Puts `separator` between the elements.
    public Stream<A> intersperse(A separator) {
        return then(Mapping.intersperse(notNull(separator, "separator")));
    }

    /// Applies `pipeline`.
    public <B> Stream<B> via(Pipeline<? super A, ? extends B> pipeline) {
        return new Stream<>(node.pipeTo(Node.<B>widen(notNull(pipeline, "pipeline").node)));
    }

    /// Applies a JDK gatherer, sequentially. Its finisher does not run after a failure.
    public <B> Stream<B> gather(Gatherer<? super A, ?, ? extends B> gatherer) {
        return then(Gathering.<A, B>stage(notNull(gatherer, "gatherer")));
    }

    // Filtering

    /// Keeps the elements for which `predicate` holds.
    public Stream<A> filter(ThrowingPredicate<? super A> predicate) {
        return then(Filtering.<A>filter(notNull(predicate, "predicate")));
    }

    /// Transforms each element, and skips the empty results.
    public <B> Stream<B> filterMap(ThrowingFunction<? super A, ? extends Optional<? extends B>> function) {
        return then(Filtering.<A, B>filterMap(notNull(function, "function")));
    }

    /// Keeps the instances of `type`.
    public <B> Stream<B> ofType(Class<B> type) {
        return then(Filtering.<A, B>ofType(notNull(type, "type")));
    }

    /// Skips each element that equals the one just before it.
    public Stream<A> changes() {
        return then(Filtering.<A>changes());
    }

    /// Skips each element that equals an earlier one. It remembers them all.
    public Stream<A> distinct() {
        return then(Filtering.<A>distinct());
    }

    /// Skips each element whose key equals that of an earlier one. It remembers every key.
    public Stream<A> distinctBy(ThrowingFunction<? super A, ?> key) {
        return then(Filtering.<A>distinctBy(notNull(key, "key")));
    }

    /// The first `count` elements. With 0, upstream is not started.
    public Stream<A> take(long count) {
        return new Stream<>(Slicing.take(node, notNegative(count, "count")));
    }

    /// Stops before the first element for which `predicate` does not hold.
    public Stream<A> takeWhile(ThrowingPredicate<? super A> predicate) {
        return then(Slicing.<A>takeWhile(notNull(predicate, "predicate")));
    }

    /// Stops after the first element for which `predicate` holds.
    public Stream<A> takeUntil(ThrowingPredicate<? super A> predicate) {
        return then(Slicing.<A>takeUntil(notNull(predicate, "predicate")));
    }

    /// The last `count` elements, once upstream has ended. After a failure, none.
    public Stream<A> takeRight(int count) {
        return then(Slicing.<A>takeRight(notNegative(count, "count")));
    }

    /// All but the first `count` elements.
    public Stream<A> drop(long count) {
        return then(Slicing.<A>drop(notNegative(count, "count")));
    }

    /// All from the first element for which `predicate` does not hold.
    public Stream<A> dropWhile(ThrowingPredicate<? super A> predicate) {
        return then(Slicing.<A>dropWhile(notNull(predicate, "predicate")));
    }

    /// All after the first element for which `predicate` holds.
    public Stream<A> dropUntil(ThrowingPredicate<? super A> predicate) {
        return then(Slicing.<A>dropUntil(notNull(predicate, "predicate")));
    }

    /// All but the last `count` elements. It reads `count` ahead.
    public Stream<A> dropRight(int count) {
        return then(Slicing.<A>dropRight(notNegative(count, "count")));
    }

    // Grouping

    /// Groups of `size` elements. A shorter one is emitted before the end or a failure.
    public Stream<Chunk<A>> grouped(int size) {
        return then(Grouping.<A>grouped(positive(size, "size")));
    }

    /// Groups that weigh at most `maxWeight`, each emitted when the next element does not fit, or before the end or
    /// a failure. An element that is too heavy is a group of its own.
    public Stream<Chunk<A>> groupedWeighted(long maxWeight, ThrowingToLongFunction<? super A> weight) {
        return then(Grouping.<A>groupedWeighted(positive(maxWeight, "maxWeight"), notNull(weight, "weight")));
    }

    /// Each run of elements with equal keys, emitted when another key arrives, or before the end or a failure.
    public <K> Stream<Pair<K, Chunk<A>>> groupAdjacentBy(ThrowingFunction<? super A, ? extends K> key) {
        return then(Grouping.<A, K>groupAdjacentBy(notNull(key, "key")));
    }

    /// Windows of `size` elements that start `step` apart. Before the end or a failure an unfilled window is
    /// emitted too, if it has an element that no other had.
    public Stream<Chunk<A>> sliding(int size, int step) {
        return then(Grouping.<A>sliding(positive(size, "size"), positive(step, "step")));
    }

    /// The elements between delimiters. What follows the last delimiter is emitted at the end, unless it is empty.
    public Stream<Chunk<A>> split(ThrowingPredicate<? super A> delimiter) {
        return then(Grouping.<A>split(notNull(delimiter, "delimiter")));
    }

    /// The chunks that the elements travel in; none is empty. Behind a callback they have one element each.
    public Stream<Chunk<A>> chunks() {
        return then(Chunking.<A>chunks());
    }

    /// The same elements in chunks of `size`, for which it reads that far ahead.
    public Stream<A> rechunk(int size) {
        return grouped(size).then(Chunking.<A>unchunk());
    }

    /// Runs `sink` again and again while there are elements, and emits its results. A sink that consumes nothing
    /// fails the stream.
    public <R> Stream<R> transduce(Sink<? super A, R> sink) {
        return new Stream<>(node.pipeTo(
                Leftovers.<A, R>transduce(Sink.<A>nodeOf(notNull(sink, "sink"), "transduce"), "transduce")));
    }

    /// Runs `sink` on the first elements, and emits the stream that `use` makes of its result and the rest. The
    /// rest can be read once, and only while that stream runs.
    public <R extends @Nullable Object, B> Stream<B> peel(
            Sink<? super A, R> sink,
            ThrowingBiFunction<? super R, ? super Stream<A>, ? extends Stream<? extends B>> use) {
        notNull(use, "use");
        return new Stream<>(node.pipeTo(Leftovers.<A, B, R>peel(
                Sink.<A>nodeOf(notNull(sink, "sink"), "peel"),
                (head, rest) -> nodeOf(use.apply(head, new Stream<>(rest)), "peel"))));
    }

    // Sequencing

    /// This stream, and then `other`. This one is released before `other` starts.
    public Stream<A> concat(Stream<? extends A> other) {
        return new Stream<>(node.concat(argument(other, "other")));
    }

    /// `elements`, and then this stream.
    public Stream<A> prepend(Iterable<? extends A> elements) {
        return new Stream<>(
                Iterables.<A>of(notNull(elements, "elements"), "prepend").concat(node));
    }

    /// Replaces each element with a stream, one after another.
    public <B> Stream<B> flatMap(ThrowingFunction<? super A, ? extends Stream<? extends B>> function) {
        return new Stream<>(
                node.<Stream<? extends B>, B>flatMap(notNull(function, "function"), inner -> inner.node, "flatMap"));
    }

    /// The elements of `streams`, one stream after another.
    public static <A> Stream<A> flatten(Stream<? extends Stream<? extends A>> streams) {
        return notNull(streams, "streams").flatMap(inner -> inner);
    }

    /// Pairs each element with each of `other`, which is run anew every time.
    public <B> Stream<Pair<A, B>> cross(Stream<? extends B> other) {
        return new Stream<>(Zipping.<A, B>cross(node, argument(other, "other")));
    }

    /// This stream, or `fallback` if it ends without an element.
    public Stream<A> orElseIfEmpty(Stream<? extends A> fallback) {
        return new Stream<>(Endings.orElseIfEmpty(node, argument(fallback, "fallback")));
    }

    /// Starts this stream again each time it ends, until a graceful stop.
    public Stream<A> forever() {
        return new Stream<>(Repeating.forever(node));
    }

    /// Starts this stream again when it ends, as often as `schedule` says. The schedule is given the number of
    /// rounds so far. After a graceful stop no further round starts.
    public Stream<A> repeat(Schedule<? super Long> schedule) {
        return new Stream<>(Repeating.repeat(node, notNull(schedule, "schedule")));
    }

    // Zipping

    /// Pairs elements by position, until either stream ends. This stream is asked first.
    public <B> Stream<Pair<A, B>> zip(Stream<? extends B> other) {
        return then(Zipping.<A, B>zip(argument(other, "other")));
    }

    /// As [#zip], and combines each pair with `function`.
    public <B, C> Stream<C> zipWith(
            Stream<? extends B> other, ThrowingBiFunction<? super A, ? super B, ? extends C> function) {
        return then(Zipping.<A, B, C>zipWith(argument(other, "other"), notNull(function, "function")));
    }

    /// Pairs elements by position until both streams have ended, with a default for the one that ends first.
    public <B> Stream<Pair<A, B>> zipAll(Stream<? extends B> other, A thisDefault, B otherDefault) {
        return then(Zipping.<A, B>zipAll(
                argument(other, "other"), notNull(thisDefault, "thisDefault"), notNull(otherDefault, "otherDefault")));
    }

    /// Pairs each element with its index, from 0.
    public Stream<Pair<A, Long>> zipWithIndex() {
        return then(Neighbours.<A>zipWithIndex());
    }

    /// Pairs each element with the one before it.
    public Stream<Pair<Optional<A>, A>> zipWithPrevious() {
        return then(Neighbours.<A>zipWithPrevious());
    }

    /// Pairs each element with the one after it, for which it reads one ahead.
    public Stream<Pair<A, Optional<A>>> zipWithNext() {
        return then(Neighbours.<A>zipWithNext());
    }

    /// One element of this stream and one of `other` in turn, and then the rest of the longer one.
    public Stream<A> interleave(Stream<? extends A> other) {
        return then(Zipping.<A>interleave(argument(other, "other")));
    }

    /// Merges two streams that are sorted by `order` into one that is; this stream goes first in a tie. It reads
    /// one ahead.
    public Stream<A> mergeSorted(Stream<? extends A> other, Comparator<? super A> order) {
        return then(Zipping.<A>mergeSorted(argument(other, "other"), notNull(order, "order")));
    }

    // Buffering

    /// Runs upstream on a fork, ahead of the consumer. At most `capacity` elements wait, besides those that the
    /// consumer has taken (at most as many) and one in upstream's hands. A failure arrives after them.
    public Stream<A> buffer(int capacity) {
        return buffer(BufferStrategy.suspend(capacity));
    }

    /// As [#buffer(int)], with a choice of what happens when the buffer is full. From a dropping or sliding buffer
    /// the consumer takes one element at a time.
    public Stream<A> buffer(BufferStrategy strategy) {
        return new Stream<>(Buffering.buffer(node, notNull(strategy, "strategy"), "buffer"));
    }

    /// As [#buffer(int)], but `capacity` counts chunks, and their borders are kept.
    public Stream<A> bufferChunks(int capacity) {
        return chunks().buffer(capacity).then(Chunking.<A>unchunk());
    }

    /// Runs upstream on a fork that never waits: elements that the consumer is not ready for are combined into one.
    public Stream<A> conflate(ThrowingBiFunction<? super A, ? super A, ? extends A> combine) {
        return new Stream<>(Conflating.<A>node(node, notNull(combine, "combine")));
    }

    // Parallel calls

    /// As [#map], with up to `limit` calls at once on virtual threads, and results in the order of the input. At
    /// most `2 * limit` calls are started and not yet handled. When a call fails, earlier ones finish and are
    /// delivered, and later ones are cancelled.
    public <B> Stream<B> mapPar(int limit, ThrowingFunction<? super A, ? extends B> function) {
        return mapPar(limit, 2L * limit, function);
    }

    /// As [#mapPar(int, ThrowingFunction)], with up to `window` calls started and not yet handled. A wide window
    /// keeps the workers busy behind one slow call.
    public <B> Stream<B> mapPar(int limit, long window, ThrowingFunction<? super A, ? extends B> function) {
        return new Stream<>(ParallelMap.<A, B>ordered(
                node, positive(limit, "limit"), Check.atLeast(limit, window, "window"), notNull(function, "function")));
    }

    /// As [#mapPar(int, ThrowingFunction)], with results in the order in which they are ready. When a call fails,
    /// all others are cancelled.
    public <B> Stream<B> mapParUnordered(int limit, ThrowingFunction<? super A, ? extends B> function) {
        return new Stream<>(ParallelMap.<A, B>unordered(node, positive(limit, "limit"), notNull(function, "function")));
    }

    /// As [#mapPar(int, ThrowingFunction)], but calls for elements with equal keys run one after another. The
    /// window is `8 * limit` elements, and at least 1,024.
    public <B> Stream<B> mapParByKey(
            int limit, ThrowingFunction<? super A, ?> key, ThrowingFunction<? super A, ? extends B> function) {
        return new Stream<>(ParallelMap.<A, B>byKey(
                node, positive(limit, "limit"), notNull(key, "key"), notNull(function, "function")));
    }

    // Merging

    /// Runs both streams at once, each on a fork with a buffer of 32, and emits their elements as they come until
    /// both have ended. If one fails the other is cancelled; what it had handed over arrives before the failure.
    public Stream<A> merge(Stream<? extends A> other) {
        return merge(other, HaltStrategy.BOTH);
    }

    /// As [#merge(Stream)], until the end that `strategy` names.
    public Stream<A> merge(Stream<? extends A> other, HaltStrategy strategy) {
        return mergeAll(List.of(this, notNull(other, "other")), strategy);
    }

    /// As [#merge(Stream)], for any number of streams.
    public static <A> Stream<A> mergeAll(List<? extends Stream<? extends A>> streams) {
        return mergeAll(streams, HaltStrategy.BOTH);
    }

    /// As [#merge(Stream, HaltStrategy)], for any number of streams.
    public static <A> Stream<A> mergeAll(List<? extends Stream<? extends A>> streams, HaltStrategy strategy) {
        List<Node<A>> inputs = notNull(streams, "streams").stream()
                .map(stream -> Stream.<A>argument(stream, "streams' items"))
                .toList();
        return new Stream<>(Merging.mergeAll(inputs, notNull(strategy, "strategy")));
    }

    /// Replaces each element with a stream, and merges as many at once as `concurrency` says. When bounded, it
    /// reads that many more elements ahead, up to 1,024. A failure of any, or of this stream, cancels the rest.
    public <B> Stream<B> flatMap(
            ThrowingFunction<? super A, ? extends Stream<? extends B>> function, Concurrency concurrency) {
        notNull(function, "function");
        return notNull(concurrency, "concurrency")
                .strategy()
                .map(strategy -> new Stream<>(FlatMerging.<A, B>merge(
                        "flatMap",
                        node,
                        element -> nodeOf(function.apply(element), "flatMap"),
                        concurrency.limit(),
                        strategy,
                        concurrency.bufferSize())))
                .orElseGet(() -> flatMap(function));
    }

    /// Replaces each element with a stream, which is cancelled and released when the next element comes. What it
    /// had handed over by then still arrives.
    public <B> Stream<B> switchMap(ThrowingFunction<? super A, ? extends Stream<? extends B>> function) {
        return flatMap(function, Concurrency.switching(1));
    }

    /// Runs both streams at once, and goes on with the one that emits first; the other is cancelled. A failure
    /// before that fails the race, and a stream that ends empty drops out of it.
    public Stream<A> race(Stream<? extends A> other) {
        return new Stream<>(Racing.race(node, argument(other, "other")));
    }

    /// Runs both streams at once and, once each has emitted, pairs every element with the latest of the other side.
    /// It ends when both have, or when one ends empty.
    public <B> Stream<Pair<A, B>> zipLatest(Stream<? extends B> other) {
        return new Stream<>(ZipLatest.<A, B>node(node, argument(other, "other")));
    }

    /// Runs `background` for its effects as long as this stream runs, as in a merge. If it fails, so does this
    /// stream.
    public Stream<A> drainFork(Stream<?> background) {
        return new Stream<>(
                Merging.drainFork(node, notNull(background, "background").flatMap(_ -> Stream.<A>empty()).node));
    }

    // Fanning out

    /// Gives every element to each of `branches`, which run at once, and merges what they emit. Each branch has a
    /// buffer with `strategy`, and can read its input once. One that ends early holds up nobody.
    public <B> Stream<B> broadcast(
            BufferStrategy strategy, List<ThrowingFunction<Stream<A>, Stream<? extends B>>> branches) {
        notNull(strategy, "strategy");
        positive(notNull(branches, "branches").size(), "the number of branches");
        return new Stream<>(Routing.<A, B>broadcast(
                node,
                strategy,
                branches.stream()
                        .map(use -> Stream.<A, B>branch(use, "branches' items"))
                        .toList()));
    }

    /// As [#broadcast], but an element goes to `matching` if `predicate` holds for it, and otherwise to `others`.
    /// Each has a buffer of 32.
    public <B> Stream<B> partition(
            ThrowingPredicate<? super A> predicate,
            ThrowingFunction<Stream<A>, Stream<? extends B>> matching,
            ThrowingFunction<Stream<A>, Stream<? extends B>> others) {
        return partition(predicate, Merging.defaultBuffer(), matching, others);
    }

    /// As [#partition(ThrowingPredicate, ThrowingFunction, ThrowingFunction)], with a buffer with `strategy` for
    /// each.
    public <B> Stream<B> partition(
            ThrowingPredicate<? super A> predicate,
            BufferStrategy strategy,
            ThrowingFunction<Stream<A>, Stream<? extends B>> matching,
            ThrowingFunction<Stream<A>, Stream<? extends B>> others) {
        return new Stream<>(Routing.<A, B>partition(
                node,
                notNull(predicate, "predicate"),
                notNull(strategy, "strategy"),
                List.of(Stream.<A, B>branch(matching, "matching"), Stream.<A, B>branch(others, "others"))));
    }

    /// Gives the elements of each key, in order, to a stream of its own that `group` makes, and merges what those
    /// emit. Every key has a virtual thread and a buffer of 32 until the end. If a group ends early, the rest of
    /// its elements are dropped. A group can be read only by that stream.
    public <K, B> Stream<B> groupByKey(
            ThrowingFunction<? super A, ? extends K> key,
            ThrowingBiFunction<? super K, ? super Stream<A>, ? extends Stream<? extends B>> group) {
        return groupByKey(key, Integer.MAX_VALUE, Merging.defaultBuffer(), group);
    }

    /// As [#groupByKey(ThrowingFunction, ThrowingBiFunction)], with `strategy` for each group's buffer. It fails at
    /// the first key beyond `maxKeys`.
    public <K, B> Stream<B> groupByKey(
            ThrowingFunction<? super A, ? extends K> key,
            int maxKeys,
            BufferStrategy strategy,
            ThrowingBiFunction<? super K, ? super Stream<A>, ? extends Stream<? extends B>> group) {
        notNull(group, "group");
        return new Stream<>(Routing.<A, K, B>groupByKey(
                node,
                notNull(key, "key"),
                positive(maxKeys, "maxKeys"),
                notNull(strategy, "strategy"),
                (groupKey, elements) -> nodeOf(group.apply(groupKey, new Stream<>(elements)), "groupByKey")));
    }

    /// Lets all runs that overlap share one run of this stream, each through a buffer with `strategy`. The first
    /// starts it on a fork, later ones get what comes after they joined, and the last to leave cancels it and waits
    /// for it. Under `suspend` the slowest sets the pace, so two readers must not wait for each other. Two on
    /// one thread of a run, as in a `zip`, would, and are refused. A graceful stop does not end it, unless the
    /// result is marked [#stoppable]: then this reader leaves, and upstream is not drained.
    public Stream<A> share(BufferStrategy strategy) {
        return new Stream<>(Sharing.share(node, notNull(strategy, "strategy")));
    }

    /// Gives each element to `sink` before passing it on, on the same thread. The sink may still hold it then, so
    /// an element that has passed is not known to be saved. The sink's input ends when this stream ends or its
    /// consumer stops, also by `interruptWhen`; a cancellation or a timeout cancels the sink. Its result is
    /// dropped. Its failure, or any that undoes it, fails the stream. Unless that is handled it fails the run, even
    /// if a consumer beyond a boundary has stopped before. Such a consumer waits for the sink's end as for a
    /// release.
    public Stream<A> tapSink(Sink<? super A, ?> sink) {
        return then(TapSink.stage(Sink.<A>nodeOf(notNull(sink, "sink"), "tapSink")));
    }

    /// Emits one queue, which a fork fills with this stream's elements and its ending for as long as the queue is
    /// being handled downstream.
    public Stream<StreamQueue<A>> toQueue(BufferStrategy strategy) {
        return new Stream<>(Outputs.toQueue(node, notNull(strategy, "strategy")));
    }

    // Time

    /// Holds each element for the next delay of `schedule`, which starts when it arrives. If the schedule has
    /// ended, so does the stream, without that element.
    public Stream<A> schedule(Schedule<? super A> schedule) {
        return then(Pacing.<A>schedule(notNull(schedule, "schedule")));
    }

    /// Emits each element `duration` after it arrived, keeping the gaps between them. Upstream runs on a fork,
    /// behind a buffer of 4,096. The ending follows the last element at once.
    public Stream<A> delay(Duration duration) {
        return delay(duration, Chunk.DEFAULT_SIZE);
    }

    /// As [#delay(Duration)], behind a buffer of `capacity`.
    public Stream<A> delay(Duration duration, int capacity) {
        return new Stream<>(Pacing.delay(node, nanos(duration, "duration"), positive(capacity, "capacity")));
    }

    /// Lets `count` elements through in each `per`, evenly spread; the others wait. It does not fork or read ahead.
    public Stream<A> throttle(long count, Duration per) {
        return throttle(Throttle.of(positive(count, "count"), per));
    }

    /// As [#throttle(long, Duration)], with a burst, costs, dropping or a shared bucket.
    public Stream<A> throttle(Throttle<? super A> throttle) {
        return then(Pacing.<A>throttle(notNull(throttle, "throttle")));
    }

    /// As [#grouped], and a group is also emitted `duration` after it got its first element. None is empty.
    /// Upstream runs on a fork, behind a buffer of `size` or 1,024, whichever is more.
    public Stream<Chunk<A>> groupedWithin(int size, Duration duration) {
        return new Stream<>(Timed.groupedWithin(node, positive(size, "size"), positiveNanos(duration, "duration")));
    }

    /// As [#groupedWeighted], and a group is also emitted `duration` after it got its first element. Upstream runs
    /// on a fork, behind a buffer of 32.
    public Stream<Chunk<A>> groupedWeightedWithin(
            long maxWeight, ThrowingToLongFunction<? super A> weight, Duration duration) {
        return new Stream<>(Timed.<A>groupedWeightedWithin(
                node,
                positive(maxWeight, "maxWeight"),
                notNull(weight, "weight"),
                positiveNanos(duration, "duration")));
    }

    /// As [#transduce], but `sink` runs on a fork, and its input is ended as soon as the consumer wants a result.
    /// So it gathers for as long as downstream is busy. Upstream runs on another fork, behind a buffer of 32.
    public <R> Stream<R> aggregate(Sink<? super A, R> sink) {
        return new Stream<>(Aggregating.<A, R>aggregate(node, Sink.<A>nodeOf(notNull(sink, "sink"), "aggregate")));
    }

    /// As [#transduce], but the input of `sink` is ended after the next delay of `schedule`, which starts with the
    /// round's first element; once the schedule has ended, rounds have no time limit. Leftovers start the next
    /// round. After a failure, the open round gives no result. Upstream runs on a fork, behind a buffer of 1,024.
    public <R> Stream<R> aggregateWithin(Sink<? super A, R> sink, Schedule<? super A> schedule) {
        return new Stream<>(Aggregating.<A, R>aggregateWithin(
                node, Sink.<A>nodeOf(notNull(sink, "sink"), "aggregateWithin"), notNull(schedule, "schedule")));
    }

    /// Emits an element once no other has followed it for `duration`, and the last one before the end or a failure.
    /// Upstream runs on a fork and never waits: a busy consumer gets the latest result.
    public Stream<A> debounce(Duration duration) {
        return new Stream<>(Latest.debounce(node, positiveNanos(duration, "duration")));
    }

    /// At the start + k × `period`, emits the latest element if there is a new one; likewise before the end or a
    /// failure. Upstream runs on a fork and never waits: a busy consumer gets the latest result.
    public Stream<A> sample(Duration period) {
        return new Stream<>(Latest.sample(node, positiveNanos(period, "period")));
    }

    /// Emits `filler` whenever the consumer has waited `silence` for an element. Upstream runs on a fork, behind a
    /// buffer of 32.
    public Stream<A> keepAlive(Duration silence, A filler) {
        return new Stream<>(Timed.keepAlive(node, positiveNanos(silence, "silence"), notNull(filler, "filler")));
    }

    /// Cancels upstream and fails with [java.util.concurrent.TimeoutException] if it takes longer than `limit` over
    /// any element or its ending. Time spent downstream does not count. Upstream runs on a fork, without reading
    /// ahead.
    public Stream<A> timeout(Duration limit) {
        return new Stream<>(Timeout.failing(node, positiveNanos(limit, "limit"), Timeout.Of.EVERY_ELEMENT));
    }

    /// As [#timeout], for the first element only.
    public Stream<A> timeoutFirst(Duration limit) {
        return new Stream<>(Timeout.failing(node, positiveNanos(limit, "limit"), Timeout.Of.FIRST_ELEMENT));
    }

    /// As [#timeout], but goes on with `fallback`, once upstream has been released.
    public Stream<A> timeoutTo(Duration limit, Stream<? extends A> fallback) {
        return new Stream<>(Timeout.orElse(node, positiveNanos(limit, "limit"), argument(fallback, "fallback")));
    }

    // Stopping

    /// Ends when `signal`, which runs on a fork, emits or ends; fails if it fails. Nothing is interrupted: an
    /// element on its way still arrives. Queues, hubs and `async` upstream end at once, unless they feed a `share`,
    /// or the group, branch or rest of a `peel` that this stream reads. As with [#take], what upstream has read
    /// ahead is then dropped: put this before buffers and parallel calls to let those drain.
    public Stream<A> haltWhen(Stream<?> signal) {
        return new Stream<>(Halting.halt(node, Halting.when(notNull(signal, "signal").node)));
    }

    /// As [#haltWhen], but upstream is cancelled. For that it runs on a fork, without reading ahead. Downstream is
    /// never interrupted, nor is the sink of a [#tapSink], which is ended unless `signal` has failed.
    public Stream<A> interruptWhen(Stream<?> signal) {
        return new Stream<>(Halting.interrupt(node, Halting.when(notNull(signal, "signal").node)));
    }

    /// As [#haltWhen], `duration` after this stream starts.
    public Stream<A> haltAfter(Duration duration) {
        return new Stream<>(Halting.halt(node, Halting.after(nanos(duration, "duration"))));
    }

    /// As [#interruptWhen], `duration` after this stream starts.
    public Stream<A> interruptAfter(Duration duration) {
        return new Stream<>(Halting.interrupt(node, Halting.after(nanos(duration, "duration"))));
    }

    /// Lets [Running#stop] end this stream between two elements. Put it right after the source, so that what comes
    /// later drains.
    public Stream<A> stoppable() {
        return new Stream<>(Stopping.stoppable(node));
    }

    /// Has [Running#stop] run `action` instead of ending the open-ended sources in this stream. So one source can
    /// be ended while the others, such as a `tick` that paces the work, serve on until it has drained. The action
    /// runs on the thread that stops; what it throws fails this stream when that closes.
    public Stream<A> stopWith(ThrowingRunnable action) {
        return new Stream<>(Stopping.stopWith(node, notNull(action, "action")));
    }

    // Failures

    /// After an exception, goes on with the stream that `handler` makes of it. It never sees a failure from
    /// downstream, cancellation or an [Error].
    public Stream<A> catchAll(ThrowingFunction<? super Exception, ? extends Stream<? extends A>> handler) {
        notNull(handler, "handler");
        return new Stream<>(node.recover(failure -> nodeOf(handler.apply(failure), "catchAll")));
    }

    /// As [#catchAll], for exceptions of one type.
    public <X extends Exception> Stream<A> catchSome(
            Class<X> type, ThrowingFunction<? super X, ? extends Stream<? extends A>> handler) {
        notNull(handler, "handler");
        return new Stream<>(Endings.<A, X>catchSome(
                node, notNull(type, "type"), failure -> nodeOf(handler.apply(failure), "catchSome")));
    }

    /// Replaces the exception that this stream fails with.
    public Stream<A> mapError(ThrowingFunction<? super Exception, ? extends Exception> function) {
        return new Stream<>(Endings.mapError(node, notNull(function, "function")));
    }

    /// Gives the exception that this stream fails with to `action`. What `action` throws is suppressed in it.
    public Stream<A> tapError(ThrowingConsumer<? super Exception> action) {
        return new Stream<>(Endings.tapError(node, notNull(action, "action")));
    }

    /// Starts this stream again after an exception, as often as `schedule` says. Each attempt is released before
    /// the next, and its elements are all emitted.
    public Stream<A> retry(Schedule<? super Exception> schedule) {
        return new Stream<>(Repeating.retry(node, notNull(schedule, "schedule")));
    }

    /// As [#map], but an exception from `function` is emitted as an [Exit.Failure] and the stream goes on.
    public <B> Stream<Exit<B>> attempt(ThrowingFunction<? super A, ? extends B> function) {
        return then(Mapping.<A, B>attempt(notNull(function, "function")));
    }

    /// As [#map], but an element for which `function` throws a `type` goes to `handler` with that exception, and
    /// the stream goes on. Any other exception fails the stream, as does one from `handler`. It never sees
    /// cancellation.
    public <B, X extends Exception> Stream<B> mapOrDivert(
            ThrowingFunction<? super A, ? extends B> function,
            Class<X> type,
            ThrowingBiConsumer<? super A, ? super X> handler) {
        return then(Diverting.<A, B, X>mapOrDivert(
                notNull(function, "function"), notNull(type, "type"), notNull(handler, "handler")));
    }

    /// This stream's chunks and its ending, as values.
    public Stream<Take<A>> materialize() {
        return new Stream<>(Endings.materialize(node));
    }

    /// The reverse of [#materialize].
    public static <A> Stream<A> flattenTake(Stream<? extends Take<A>> takes) {
        return new Stream<>(Endings.<A>flattenTake(argument(takes, "takes")));
    }

    // Observing

    /// Makes a stage of the operators upstream, as far as the next name. Its name labels its metrics, its threads,
    /// its failures and its part of a [Running#snapshot]. Use a fixed name, not one made from data.
    public Stream<A> named(String name) {
        return then(NamedStep.<A>stage(Check.notBlank(name, "name")));
    }

    // Running

    /// Runs this stream into `sink` on the calling thread, and returns the sink's result. By then everything has
    /// been released.
    ///
    /// An unchecked failure is thrown as it is, and a checked one inside a [dev.runnel.runtime.StreamException].
    /// If the thread is interrupted, this throws [dev.runnel.runtime.StreamInterruptedException] and leaves the
    /// flag set.
    public <R extends @Nullable Object> R run(Sink<? super A, R> sink) {
        return unchecked().run(sink);
    }

    /// Runs this stream, and returns its elements.
    public Chunk<A> runCollect() {
        return unchecked().runCollect();
    }

    /// Runs this stream, and gives each element to `action`.
    public void runForEach(ThrowingConsumer<? super A> action) {
        unchecked().runForEach(action);
    }

    /// Runs this stream, and folds its elements into a state that starts as `zero`.
    public <S extends @Nullable Object> S runFold(
            S zero, ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return unchecked().<S>runFold(zero, function);
    }

    /// Runs this stream, and counts its elements.
    public long runCount() {
        return unchecked().runCount();
    }

    /// Runs this stream as far as its first element.
    public Optional<A> runHead() {
        return unchecked().runHead();
    }

    /// Runs this stream, and returns its last element.
    public Optional<A> runLast() {
        return unchecked().runLast();
    }

    /// Runs this stream for its effects.
    public void runDrain() {
        unchecked().runDrain();
    }

    /// Runs this stream, and gives each element to `action`, up to `limit` at once on virtual threads.
    public void runForEachPar(int limit, ThrowingConsumer<? super A> action) {
        unchecked().runForEachPar(limit, action);
    }

    /// Runs this stream into `queue`, and ends or fails the queue as the run does. It stops if somebody else ends
    /// the queue.
    public void runIntoQueue(StreamQueue<? super A> queue) {
        unchecked().runIntoQueue(queue);
    }

    /// As [#runIntoQueue], for a hub.
    public void runIntoHub(Hub<? super A> hub) {
        unchecked().runIntoHub(hub);
    }

    /// Starts to run this stream into `sink` on a virtual thread.
    public <R extends @Nullable Object> Running<R> fork(Sink<? super A, R> sink) {
        return new ForkedRun<>(node.pipeTo(notNull(sink, "sink").node));
    }

    /// The `run…` methods, declaring `type` and throwing it unwrapped: `throwing(IOException.class).runCount()`.
    public <X extends Exception> ThrowingRuns<A, X> throwing(Class<X> type) {
        return new ThrowingRuns<>(node, notNull(type, "type"));
    }

    /// A run that the caller advances chunk by chunk. It starts at the first pull, and must be closed.
    public Pull<A> toPull() {
        return Runs.pull(node);
    }

    /// A run as an iterator, which throws as [#run] does. Close it unless you read to the end. One thread at a time
    /// may use it, also to close it.
    public CloseableIterator<A> iterator() {
        return Runs.iterator(node);
    }

    /// A run as a sequential JDK stream, which throws as [#run] does. Close it unless you read to the end.
    public java.util.stream.Stream<A> toJavaStream() {
        CloseableIterator<A> elements = iterator();
        int traits = Spliterator.ORDERED | Spliterator.NONNULL;
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(elements, traits), false)
                .onClose(elements::close);
    }

    /// A publisher that runs this stream on a virtual thread for each subscriber. It reads one element beyond the
    /// demand, and signals its ending when everything has been released. Cancelling does not wait. During `onNext`
    /// it is a stop, as by `take`, and at any other time a cancellation of the run.
    public Flow.Publisher<A> toPublisher() {
        return Publication.of(node);
    }

    /// The channel that this stream is.
    public <In> Channel<In, Chunk<A>, @Nullable Void> toChannel() {
        return new Channel<>(Pipes.sharingInput(DoneValues.dropped(chunks().node)));
    }

    private <B> Stream<B> then(Stage<? super A, B> stage) {
        return new Stream<>(node.via(stage));
    }

    private ThrowingRuns<A, RuntimeException> unchecked() {
        return new ThrowingRuns<>(node, RuntimeException.class);
    }

    private static <A> Node<A> argument(Stream<? extends A> stream, String name) {
        return Node.widen(notNull(stream, name).node);
    }

    private static <A, B> ThrowingFunction<Node<A>, Node<B>> branch(
            ThrowingFunction<Stream<A>, Stream<? extends B>> use, String name) {
        notNull(use, name);
        return input -> nodeOf(use.apply(new Stream<>(input)), name);
    }

    static <A> Node<A> nodeOf(@Nullable Stream<? extends A> stream, String operator) {
        return Node.widen(Check.produced(stream, operator).node);
    }
}
