package dev.runnel.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// The HTML standard's rules for event streams, on a whole text at once.
final class EventModel {
    private EventModel() {}

    static List<ServerSentEvent> parse(byte[] input) {
        String[] lines = new String(input, UTF_8).replaceFirst("^\uFEFF", "").split("\r\n|\r|\n", -1);
        List<ServerSentEvent> events = new ArrayList<>();
        List<String> data = new ArrayList<>();
        String type = "";
        Optional<String> id = Optional.empty();
        Optional<Duration> retry = Optional.empty();
        for (String line : Arrays.asList(lines).subList(0, lines.length - 1)) {
            String[] field = line.split(": ?", 2);
            String value = field.length == 2 ? field[1] : "";
            if (line.isEmpty()) {
                if (!data.isEmpty()) {
                    events.add(
                            new ServerSentEvent(type.isEmpty() ? "message" : type, String.join("\n", data), id, retry));
                }
                data.clear();
                type = "";
            } else if (field[0].equals("data")) {
                data.add(value);
            } else if (field[0].equals("event")) {
                type = value;
            } else if (field[0].equals("id") && !value.contains("\0")) {
                id = value.isEmpty() ? Optional.empty() : Optional.of(value);
            } else if (field[0].equals("retry") && value.matches("\\d{1,18}")) {
                retry = Optional.of(Duration.ofMillis(Long.parseLong(value)));
            }
        }
        return events;
    }
}
