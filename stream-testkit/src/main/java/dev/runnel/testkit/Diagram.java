package dev.runnel.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// A parsed marble diagram, `length` nanoseconds long.
record Diagram(List<Event> events, long length) {
    static Diagram parse(String text, long frame) {
        Objects.requireNonNull(text, "diagram must not be null");
        List<Event> events = new ArrayList<>();
        long at = 0;
        boolean grouped = false;
        for (int i = 0, end; i < text.length(); i = end) {
            end = endOfSymbol(text, i);
            String symbol = text.substring(i, end);
            if (symbol.isBlank()) {
                continue;
            }
            if (symbol.equals(grouped ? ")" : "(")) {
                grouped = !grouped;
            } else if (!symbol.equals("-") || grouped) {
                if ("-()]}".contains(symbol)) {
                    throw malformed(text, i, "has a misplaced " + symbol);
                }
                if (Event.haveEnded(events)) {
                    throw malformed(text, i, "goes on after its ending");
                }
                events.add(event(symbol, at));
            }
            at += grouped ? 0 : frame;
        }
        if (grouped) {
            throw malformed(text, text.lastIndexOf('('), "has an unclosed (");
        }
        return new Diagram(events, at);
    }

    private static Event event(String symbol, long at) {
        return switch (symbol.charAt(0)) {
            case '|' -> Event.end(at);
            case '#' -> new Event(at, Event.Kind.FAILURE, "any");
            case '{' -> new Event(at, Event.Kind.ELEMENT, symbol.substring(1, symbol.length() - 1));
            default -> new Event(at, Event.Kind.ELEMENT, symbol);
        };
    }

    private static int endOfSymbol(String text, int start) {
        char open = text.charAt(start);
        if (open != '[' && open != '{') {
            return text.offsetByCodePoints(start, 1);
        }
        char close = open == '[' ? ']' : '}';
        int depth = 0;
        for (int i = start; i < text.length(); i++) {
            if (text.charAt(i) == open) {
                depth++;
            } else if (text.charAt(i) == close && --depth == 0) {
                return i + 1;
            }
        }
        throw malformed(text, start, "has an unclosed " + open);
    }

    private static IllegalArgumentException malformed(String text, int index, String problem) {
        return new IllegalArgumentException("the diagram \"" + text + "\" " + problem + " at index " + index);
    }
}
