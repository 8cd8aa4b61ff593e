package dev.runnel.tests.production;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import io.reactivex.rxjava3.core.Flowable;
import io.smallrye.mutiny.Multi;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.reactivestreams.FlowAdapters;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@Tag("concurrent")
class FlowTest {
    /// Each passes a publisher through its own operators and threads.
    enum Peer {
        REACTOR(in -> JdkFlowAdapter.publisherToFlowPublisher(
                JdkFlowAdapter.flowPublisherToFlux(in).publishOn(reactor.core.scheduler.Schedulers.parallel(), 8))),
        RXJAVA(in -> FlowAdapters.toFlowPublisher(Flowable.fromPublisher(FlowAdapters.toPublisher(in))
                .observeOn(io.reactivex.rxjava3.schedulers.Schedulers.computation(), true, 8))),
        MUTINY(in -> Multi.createFrom().publisher(in).map(n -> n)),
        NONE(in -> in);

        private final UnaryOperator<Flow.Publisher<Integer>> pass;

        Peer(UnaryOperator<Flow.Publisher<Integer>> pass) {
            this.pass = pass;
        }

        Stream<Integer> roundTrip(Stream<Integer> stream) {
            return Stream.fromPublisher(pass.apply(stream.toPublisher()), 16);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRoundTripKeepsTheElementsAndThenTheVeryFailure(Peer peer) {
        Exception failure = new IOException();
        Stream<Integer> numbers = Stream.range(0, 5000);
        List<Integer> received = new ArrayList<>();

        assertThat(peer.roundTrip(numbers).runCollect()).isEqualTo(numbers.runCollect());
        assertThatThrownBy(() -> peer.roundTrip(numbers.concat(Stream.fail(failure)))
                        .throwing(IOException.class)
                        .runForEach(received::add))
                .isSameAs(failure);
        assertThat(received).isEqualTo(numbers.runCollect());
    }

    @ParameterizedTest
    @EnumSource
    void stoppingEarlyReleasesASourceThatWasReadOnlySoFar(Peer peer) throws InterruptedException {
        AtomicInteger made = new AtomicInteger();
        CountDownLatch released = new CountDownLatch(1);
        Stream<Integer> endless = Stream.repeatCallable(made::incrementAndGet).ensuring(released::countDown);

        assertThat(peer.roundTrip(endless).runHead()).contains(1);
        released.await();
        assertThat(made).hasValueLessThanOrEqualTo(16 + 8 + 1);
    }

    @Test
    void aSubscriptionThatComesAfterTheCancellationIsCancelled() {
        CompletableFuture<Flow.Subscriber<?>> subscribed = new CompletableFuture<>();
        List<String> calls = new ArrayList<>();
        try (var _ = Stream.fromPublisher(subscribed::complete).fork(Sink.drain())) {
            subscribed.join();
        }

        subscribed.join().onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long count) {
                calls.add("request");
            }

            @Override
            public void cancel() {
                calls.add("cancel");
            }
        });

        assertThat(calls).containsExactly("cancel");
    }

    @Test
    void aPublisherThatWorksInsideRequestDeliversAtOnceAndCanBeCancelled() {
        Flux<Long> oneAndThenBusy = Flux.<Long, Long>generate(() -> 0L, (n, sink) -> {
                    sink.next(n);
                    return n + 1;
                })
                .filter(n -> n == 0);

        assertThat(Stream.fromPublisher(JdkFlowAdapter.publisherToFlowPublisher(oneAndThenBusy))
                        .runHead())
                .contains(0L);
    }

    @Test
    void cancellingFromTheRunsOwnCallbackReleasesIt() throws InterruptedException {
        CompletableFuture<Integer> signal = new CompletableFuture<>();
        CountDownLatch released = new CountDownLatch(1);
        Stream<Integer> silent =
                Stream.of(1).tap(signal::complete).filter(_ -> false).concat(Stream.never());

        JdkFlowAdapter.flowPublisherToFlux(silent.ensuring(released::countDown).toPublisher())
                .takeUntilOther(Mono.fromFuture(signal))
                .subscribe();

        assertThat(released.await(30, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void cancellingFromAnotherThreadLetsOnNextFinish() {
        CompletableFuture<Boolean> entered = new CompletableFuture<>();
        CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
        CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
        var subscription = JdkFlowAdapter.flowPublisherToFlux(
                        Stream.repeatValue(1).toPublisher())
                .subscribe(_ -> {
                    entered.complete(true);
                    cancelled.join();
                    interrupted.complete(Thread.currentThread().isInterrupted());
                });

        entered.join();
        subscription.dispose();
        cancelled.complete(true);

        assertThat(interrupted.join()).isFalse();
    }

    @Test
    void aNullFromAPublishersOwnThreadFailsTheStream() {
        Flow.Publisher<Object> careless =
                subscriber -> Thread.startVirtualThread(() -> catchThrowable(() -> subscriber.onNext(null)));

        assertThatThrownBy(Stream.fromPublisher(careless)::runDrain)
                .hasMessageContaining("the publisher produced null");
    }

    @Test
    void aSubscriberThatCancelsInsideOnNextIsNotInterruptedAndHearsOfAFailingRelease() {
        Exception release = new IOException();
        CompletableFuture<Throwable> error = new CompletableFuture<>();
        List<Boolean> interrupted = new ArrayList<>();
        Stream<Integer> source = Stream.range(0, 9).ensuring(() -> {
            throw release;
        });

        source.toPublisher().subscribe(new Flow.Subscriber<>() {
            private Flow.Subscription subscription;

            @Override
            public void onSubscribe(Flow.Subscription given) {
                subscription = given;
                given.request(9);
            }

            @Override
            public void onNext(Integer element) {
                subscription.cancel();
                interrupted.add(Thread.currentThread().isInterrupted());
            }

            @Override
            public void onError(Throwable failure) {
                error.complete(failure);
            }

            @Override
            public void onComplete() {
                error.complete(null);
            }
        });

        assertThat(error.join()).isSameAs(release);
        assertThat(interrupted).containsExactly(false);
    }
}
