package dev.runnel.docs;

import dev.runnel.Stream;
import java.util.concurrent.Flow;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;

class Interop {
    static void roundTrip() {
        // #region roundTrip
        Flux<Integer> flux =
                JdkFlowAdapter.flowPublisherToFlux(Stream.range(1, 4).toPublisher());
        Flow.Publisher<Integer> doubled = JdkFlowAdapter.publisherToFlowPublisher(flux.map(n -> n * 2));

        IO.println(Stream.fromPublisher(doubled).runCollect());
        // #endregion
    }
}
