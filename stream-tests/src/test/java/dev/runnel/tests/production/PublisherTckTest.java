package dev.runnel.tests.production;

import dev.runnel.Stream;
import java.util.concurrent.Flow;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;

/// The Reactive Streams TCK for `toPublisher`.
@SuppressWarnings("exports")
public class PublisherTckTest extends FlowPublisherVerification<Long> {
    /// Patient with signals that must come, and quick about those that must not.
    static TestEnvironment environment() {
        return new TestEnvironment(5000, 30, 30);
    }

    public PublisherTckTest() {
        super(environment(), 1000);
    }

    @Override
    public Flow.Publisher<Long> createFlowPublisher(long elements) {
        return Stream.iterate(0L, n -> n + 1).take(elements).toPublisher();
    }

    @Override
    public Flow.Publisher<Long> createFailedFlowPublisher() {
        return Stream.<Long>fail(new IllegalStateException()).toPublisher();
    }
}
