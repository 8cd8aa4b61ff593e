package dev.runnel.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;

/// Parses server-sent events. One array holds the data of the current event and, after it, the current line, so that
/// an event at the limit is in memory once.
final class EventParser {
    private static final int INITIAL_SIZE = 1024;
    private static final int LARGEST_KEPT = 64 * 1024;
    private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);
    private static final int LONGEST_NAME = "event".length();

    private final int maxEventBytes;
    private final String remedy;

    private byte[] held = new byte[INITIAL_SIZE];

    /// Where the current line starts. Before it are the data lines, each with an LF.
    private int lineStart;

    private int size;
    private boolean firstLine = true;
    private boolean afterCr;
    private String type = "";

    /// It becomes `lastId` only when its event is complete, or a client would resume after an event that it never
    /// got.
    private String pendingId;

    private String lastId;
    private Optional<Duration> retry = Optional.empty();

    /// `remedy` is the call that raises the limit.
    EventParser(int maxEventBytes, String remedy, String lastId) {
        this.maxEventBytes = maxEventBytes;
        this.remedy = remedy;
        this.lastId = lastId;
        this.pendingId = lastId;
    }

    /// Empty if there is none.
    String lastId() {
        return lastId;
    }

    Optional<Duration> retry() {
        return retry;
    }

    /// Forgets the unfinished event, for a new connection.
    void restart() {
        clearEvent();
        pendingId = lastId;
        firstLine = true;
        afterCr = false;
    }

    /// Gives the events that `piece` completes to `out`, for as long as it returns true.
    void parse(Bytes piece, Predicate<ServerSentEvent> out) throws ProtocolException {
        byte[] array = piece.array;
        int from = piece.offset;
        int until = from + piece.size();
        for (int at = from; at < until; at++) {
            byte next = array[at];
            if (next == '\n' || next == '\r') {
                hold(array, from, at);
                from = at + 1;
                if (!(afterCr && next == '\n') && !endLine(out)) {
                    return;
                }
            }
            afterCr = next == '\r';
        }
        hold(array, from, until);
    }

    private void hold(byte[] array, int from, int until) throws ProtocolException {
        int count = until - from;
        if (count > maxEventBytes - size) {
            throw new ProtocolException(
                    "an event is larger than the limit of " + maxEventBytes + " bytes; raise it with " + remedy);
        }
        if (size + count > held.length) {
            held = Arrays.copyOf(held, (int) Math.min(2L * (size + count), maxEventBytes));
        }
        System.arraycopy(array, from, held, size, count);
        size += count;
    }

    private boolean endLine(Predicate<ServerSentEvent> out) {
        boolean marked = firstLine && size >= MARK.length && Arrays.equals(held, 0, MARK.length, MARK, 0, MARK.length);
        int from = marked ? MARK.length : lineStart;
        firstLine = false;
        if (from == size) {
            return dispatch(out);
        }
        int colon = from;
        while (colon < size && held[colon] != ':' && colon - from <= LONGEST_NAME) {
            colon++;
        }
        int value = Math.min(colon + 1, size);
        setField(text(from, colon), value < size && held[value] == ' ' ? value + 1 : value);
        size = lineStart;
        return true;
    }

    private void setField(String name, int value) {
        switch (name) {
            case "data" -> {
                System.arraycopy(held, value, held, lineStart, size - value);
                lineStart += size - value;
                held[lineStart++] = '\n';
            }
            case "event" -> type = text(value, size);
            case "id" -> {
                String id = text(value, size);
                pendingId = id.contains("\0") ? pendingId : id;
            }
            case "retry" -> {
                String millis = text(value, size);
                retry = millis.matches("[0-9]{1,18}") ? Optional.of(Duration.ofMillis(Long.parseLong(millis))) : retry;
            }
            default -> {}
        }
    }

    private boolean dispatch(Predicate<ServerSentEvent> out) {
        lastId = pendingId;
        ServerSentEvent event = lineStart == 0
                ? null
                : new ServerSentEvent(
                        type.isEmpty() ? ServerSentEvent.DEFAULT_TYPE : type,
                        text(0, lineStart - 1),
                        Optional.of(lastId).filter(id -> !id.isEmpty()),
                        retry);
        clearEvent();
        return event == null || out.test(event);
    }

    private void clearEvent() {
        type = "";
        lineStart = 0;
        size = 0;
        held = held.length > LARGEST_KEPT ? new byte[INITIAL_SIZE] : held;
    }

    private String text(int from, int until) {
        return new String(held, from, until - from, UTF_8);
    }
}
