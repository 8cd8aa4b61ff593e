package dev.runnel.reference;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Http;
import dev.runnel.io.IoStreams;
import dev.runnel.io.ServerSentEvent;
import dev.runnel.io.ServerSentEvents;
import dev.runnel.io.Text;
import java.net.URI;
import java.net.http.HttpRequest;

class Requests {
    private static final String FORKS = "No, unless its consumer pulls it; the JDK's client has threads of its own";
    private static final String BODY = "512 KB of the body";

    @Entry(of = Http.class, forks = FORKS, readsAhead = BODY)
    static void httpGet(URI site) {
        Http.create().get(site).via(Text.lines()).runForEach(IO::println);
    }

    @Entry(of = Http.class, forks = FORKS + ", and an `Http.body` runs on a fork", readsAhead = BODY)
    static void httpSend(URI site) {
        HttpRequest request = HttpRequest.newBuilder(site).DELETE().build();

        Http.create().send(request).runForEach(response -> IO.println(response.status()));
    }

    @Entry(of = Http.Response.class, forks = FORKS, readsAhead = BODY)
    static void responseBody(URI site) {
        Http.create()
                .send(HttpRequest.newBuilder(site).build())
                .flatMap(response -> response.body().via(Text.lines()).map(line -> response.status() + " " + line))
                .runForEach(IO::println);
    }

    @Entry(of = Http.class, forks = FORKS, readsAhead = BODY)
    static void httpResumable(URI site) {
        IO.println(Http.create().resumable(site).run(Sink.sum(Bytes::size)) + " bytes");
    }

    @Entry(of = Http.class, forks = "The reading of the events", readsAhead = BODY + ", and a buffer of 32 events")
    static void httpEvents(URI site) {
        Http.create().events(site.resolve("/events")).take(2).runForEach(event -> IO.println(event.data()));
    }

    @Entry(of = ServerSentEvents.class, readsAhead = "The rest of one piece, and an unfinished event")
    static void serverSentEventsDecode() {
        Stream.of(Bytes.utf8(": hello\nevent: price\ndata: 3.20\n\n"))
                .via(ServerSentEvents.decode())
                .runForEach(event -> IO.println(event.type() + " " + event.data()));
    }

    @Entry(of = ServerSentEvents.class)
    static void serverSentEventsEncode() {
        Stream.of(ServerSentEvent.of("3.20").withType("price").withId("7"))
                .via(ServerSentEvents.encode())
                .run(IoStreams.stdout());
    }
}
