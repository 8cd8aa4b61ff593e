package dev.runnel.tests.production;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Running;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.reactivestreams.tck.flow.FlowSubscriberBlackboxVerification;
import org.testng.annotations.AfterMethod;

/// The Reactive Streams TCK for the subscriber of `fromPublisher`.
@SuppressWarnings("exports")
public class SubscriberTckTest extends FlowSubscriberBlackboxVerification<Integer> {
    private final List<Running<?>> runs = new ArrayList<>();

    public SubscriberTckTest() {
        super(PublisherTckTest.environment());
    }

    @Override
    public Flow.Subscriber<Integer> createFlowSubscriber() {
        CompletableFuture<Flow.Subscriber<? super Integer>> subscribed = new CompletableFuture<>();
        runs.add(Stream.<Integer>fromPublisher(subscribed::complete, 4).fork(Sink.drain()));
        @SuppressWarnings("unchecked")
        var subscriber = (Flow.Subscriber<Integer>) subscribed.join();
        return subscriber;
    }

    @Override
    public Integer createElement(int element) {
        return element;
    }

    @AfterMethod
    public void cancelRuns() {
        runs.forEach(Running::cancel);
        runs.clear();
    }
}
