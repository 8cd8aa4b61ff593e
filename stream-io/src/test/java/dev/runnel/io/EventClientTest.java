package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.ScriptedServer.Call;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.testkit.StreamTestExtension;
import dev.runnel.testkit.VirtualTime;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

class EventClientTest extends HttpFixture {
    @Test
    @ExtendWith(StreamTestExtension.class)
    void reconnectsAfterTheLastCompleteEventUntilTheServerSaysStop(VirtualTime time) throws Exception {
        ScriptedServer server = serve(
                call -> open(call).send("retry: 2000\n\nid: 1\ndata: a\n\nid: 2\ndata: cut"),
                call -> call.respond(503, ""),
                call -> call.head(200, "Content-Type: text/event-stream", "Content-Length: 99")
                        .send("data: b\n\nid: 3\n\n"),
                call -> open(call).send("id\ndata: c\n\n"),
                call -> call.head(204));

        assertThat(data(http.withHeader("Last-Event-ID", "0"), server)).containsExactly("a", "b", "c");
        assertThat(server.seen("Last-Event-ID")).containsExactly("0", "1", "1", "3", "none");
        assertThat(server.seen("Accept")).containsOnly("text/event-stream");
        assertThat(time.elapsed()).hasSeconds(4 * 2);
    }

    @Test
    @ExtendWith(StreamTestExtension.class)
    void byDefaultItOutlastsALongOutage(VirtualTime time) throws Exception {
        AtomicInteger calls = new AtomicInteger();
        ScriptedServer server = serve(
                call -> open(call).send("data: a\n\n"), call -> call.head(calls.incrementAndGet() < 20 ? 502 : 204));
        assertThat(data(Http.on(client), server)).containsExactly("a");
        // Seven delays that double from 0.1 s and 13 of 10 s, give or take a fifth.
        assertThat(time.elapsed()).isBetween(Duration.ofMillis(114_160), Duration.ofMillis(171_240));
    }

    @Test
    void withoutReconnectingItEndsAsItsConnectionDid() throws IOException {
        Http once = http.withReconnectSchedule(Schedule.recurs(0));
        assertThat(data(once, serve(call -> open(call).send("data: a\n\n")))).containsExactly("a");
        assertThatThrownBy(() -> data(
                        once, serve(call -> call.head(200, "Content-Type: text/event-stream", "Content-Length: 9"))))
                .isInstanceOf(EOFException.class);
    }

    @Test
    void whatAnotherTryCannotCureFailsAtOnce() throws IOException {
        ScriptedServer page =
                serve(call -> call.head(200, "Content-Type: text/html").stall());
        ScriptedServer large =
                serve(call -> open(call).send("data: " + "x".repeat(100)).stall());
        ScriptedServer oddId = serve(call -> open(call).send("id: \u00c3\u00a9\ndata: a\n\n"));
        ScriptedServer expired = serve(call -> open(call), call -> call.respond(401, ""));

        assertThatThrownBy(() -> data(http, page))
                .isInstanceOf(ProtocolException.class)
                .hasMessageContaining("text/html");
        assertThatThrownBy(http.events(large.uri(), 50)::runDrain)
                .hasMessageContaining("Http.events(uri, maxEventBytes)");
        assertThatThrownBy(() -> data(http, oddId)).hasMessageContaining("not printable ASCII");
        assertThatThrownBy(() -> data(http, expired)).isInstanceOf(HttpStatusException.class);
        assertThat(List.of(page, large, oddId, expired))
                .extracting(server -> server.calls.size())
                .containsExactly(1, 1, 1, 2);
    }

    @Test
    void aConsumerThatStopsOrFailsIsNoReasonToReconnect() throws Exception {
        ScriptedServer server = serve(call -> open(call).send("data: a\r\r").stall());
        IOException failure = new IOException();

        assertThat(http.events(server.uri()).runHead()).contains(ServerSentEvent.of("a"));
        assertThatThrownBy(http.events(server.uri()).flatMap(_ -> Stream.fail(failure))::runDrain)
                .cause()
                .isSameAs(failure);

        CountDownLatch arrived = new CountDownLatch(1);
        Running<Long> run =
                http.events(server.uri()).tap(_ -> arrived.countDown()).fork(Sink.count());
        arrived.await();
        assertThat(run.stop(Duration.ofSeconds(10))).isEqualTo(new Exit.Success<>(1L));
        assertThat(server.calls).hasSize(3).allMatch(call -> call.clientLeft.join());
    }

    private static Call open(Call call) throws IOException {
        return call.head(200, "Content-Type: Text/Event-Stream; charset=utf-8");
    }

    private static List<String> data(Http http, ScriptedServer server) throws IOException {
        return http.events(server.uri())
                .map(ServerSentEvent::data)
                .throwing(IOException.class)
                .runCollect();
    }
}
