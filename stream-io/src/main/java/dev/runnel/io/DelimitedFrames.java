package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import java.io.IOException;
import java.util.List;

/// Finds a delimiter by the method of Knuth, Morris and Pratt, which never goes back in the input: so a match may span
/// pieces, and the time is linear.
final class DelimitedFrames implements Framing.Codec {
    private final Bytes delimiter;
    private final FrameCount frames;
    private final Gathered held;

    /// For each number of matched bytes, how many still match when the first is given up.
    private final int[] fallback;

    /// How much of the delimiter the input so far ends with.
    private int matched;

    DelimitedFrames(Bytes delimiter, FrameCount frames) {
        this.delimiter = delimiter;
        this.frames = frames;
        this.held = new Gathered(frames.limit);
        this.fallback = new int[delimiter.size()];
        for (int count = 2; count < fallback.length; count++) {
            fallback[count] = extend(fallback[count - 1], delimiter.get(count - 1));
        }
    }

    @Override
    public void element(Bytes window, Downstream<Bytes> out) throws IOException {
        int from = 0;
        for (int end; (end = endOfDelimiter(window, from)) >= 0; from = end) {
            Bytes delimited = held.takeWith(window.slice(from, end));
            int size = delimited.size() - delimiter.size();
            frames.checkLimit(size);
            if (!frames.emit(delimited.slice(0, size), out)) {
                return;
            }
        }
        held.add(window.slice(from, window.size()));
        frames.checkLimit(held.size() - matched);
    }

    @Override
    public void end(Downstream<Bytes> out) throws IOException {
        if (held.size() > 0) {
            frames.checkLimit(held.size());
            frames.emit(held.peek(), out);
        }
    }

    @Override
    public Bytes encode(Bytes frame) throws IOException {
        Bytes delimited = Bytes.concat(List.of(frame, delimiter));
        int end = endOfDelimiter(delimited, 0);
        if (end < delimited.size()) {
            throw frames.refused("would be cut by a delimiter at its byte " + (end - delimiter.size())
                    + "; escape the frame, or use Framing.lengthPrefix");
        }
        return delimited;
    }

    /// The index after the next delimiter, or -1.
    private int endOfDelimiter(Bytes bytes, int from) {
        int count = matched;
        for (int index = from; index < bytes.size(); index++) {
            count = extend(count, bytes.get(index));
            if (count == delimiter.size()) {
                matched = 0;
                return index + 1;
            }
        }
        matched = count;
        return -1;
    }

    private int extend(int matching, byte next) {
        int count = matching;
        while (count > 0 && delimiter.get(count) != next) {
            count = fallback[count];
        }
        return delimiter.get(count) == next ? count + 1 : 0;
    }
}
