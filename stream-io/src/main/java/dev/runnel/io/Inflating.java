package dev.runnel.io;

import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/// Reads gzip members around the JDK's inflater. Its `GZIPInputStream` would take garbage, a cut header and even a
/// failure between members for the end.
final class Inflating implements AutoCloseable {
    /// The parts of a member, in order.
    private enum Part {
        MAGIC(2, 0),
        METHOD(1, 0),
        FLAGS(1, 0),
        TIME_AND_SYSTEM(6, 0),
        EXTRA_SIZE(2, 4),
        EXTRA(0, 4),
        NAME(0, 8),
        COMMENT(0, 16),
        HEADER_CHECKSUM(2, 2),
        CONTENT(0, 0),
        CHECKSUM(4, 0),
        SIZE(4, 0);

        /// In bytes, where that is fixed.
        final int size;

        /// The flag without which the part is absent, if any.
        final int flag;

        Part(int size, int flag) {
            this.size = size;
            this.flag = flag;
        }
    }

    private static final List<Part> PARTS = List.of(Part.values());
    private static final int RESERVED_FLAGS = 0xE0;

    private final Inflater inflater = new Inflater(/* nowrap= */ true);
    private final Slab output = new Slab();

    /// Of the header so far, and then of the content so far.
    private final CRC32 checksum = new CRC32();

    private ByteBuffer input = ByteBuffer.allocate(0);

    /// The offset of `input` in the whole input.
    private long offset;

    private long member = 1;
    private Part part = Part.MAGIC;
    private int flags;
    private int extraSize;

    /// How many bytes of the part have been read, and their value as a little-endian number.
    private int count;

    private long value;

    /// Found by the inflater, and due after the content before it.
    private @Nullable DataFormatException damage;

    /// Sets the next input, once [#next] has returned null.
    void give(Bytes piece) {
        offset += input.limit();
        input = piece.cursor();
    }

    /// The next piece of content, or null if that needs more input.
    @Nullable
    Bytes next() throws ZipException {
        while (damage == null) {
            if (part == Part.CONTENT) {
                Bytes content = inflate();
                if (!content.isEmpty()) {
                    return content;
                }
            } else if (input.hasRemaining()) {
                read(input.get() & 0xFF);
            }
            if (damage == null && !input.hasRemaining()) {
                return null;
            }
        }
        throw (ZipException) damaged(String.valueOf(damage.getMessage())).initCause(damage);
    }

    void end() throws EOFException {
        long size = offset + input.limit();
        if (size == 0) {
            throw new EOFException("the input is not gzip: it is empty");
        }
        if (part != Part.MAGIC || count > 0) {
            throw new EOFException("gzip member " + member + " is truncated: the input ends after " + size + " bytes");
        }
    }

    @Override
    public void close() {
        inflater.close();
    }

    private Bytes inflate() {
        if (!output.room().hasRemaining()) {
            output.renew();
        }
        inflater.setInput(input);
        try {
            inflater.inflate(output.room());
        } catch (DataFormatException e) {
            damage = e;
        }
        Bytes content = output.take();
        checksum.update(content.array, content.offset, content.size());
        if (inflater.finished()) {
            advance();
        }
        return content;
    }

    private void read(int next) throws ZipException {
        if (part.compareTo(Part.HEADER_CHECKSUM) < 0) {
            checksum.update(next);
        }
        if (part == Part.MAGIC && next != (count == 0 ? 0x1F : 0x8B)) {
            throw new ZipException(
                    member == 1
                            ? "the input is not gzip: it does not start with 0x1F 0x8B"
                            : "what follows gzip member " + (member - 1) + " at byte offset "
                                    + (offset + input.position() - 1 - count) + " is not gzip");
        }
        value |= (long) next << (8 * count++);
        boolean complete = switch (part) {
            case NAME, COMMENT -> next == 0;
            case EXTRA -> count == extraSize;
            default -> count == part.size;
        };
        if (complete) {
            check();
            advance();
        }
    }

    private void check() throws ZipException {
        switch (part) {
            case METHOD -> expect(8, "unknown compression method");
            case FLAGS -> {
                expect(value & ~RESERVED_FLAGS, "unknown flags");
                flags = (int) value;
            }
            case EXTRA_SIZE -> extraSize = (int) value;
            case HEADER_CHECKSUM -> expect(checksum.getValue() & 0xFFFF, "wrong header checksum");
            case CHECKSUM -> expect(checksum.getValue(), "wrong checksum");
            case SIZE -> {
                expect(inflater.getBytesWritten() & 0xFFFF_FFFFL, "wrong size");
                inflater.reset();
                member++;
            }
            default -> {}
        }
    }

    private void expect(long right, String otherwise) throws ZipException {
        if (value != right) {
            throw damaged(otherwise);
        }
    }

    private void advance() {
        do {
            part = PARTS.get((PARTS.indexOf(part) + 1) % PARTS.size());
        } while ((flags & part.flag) != part.flag || (part == Part.EXTRA && extraSize == 0));
        count = 0;
        value = 0;
        if (part == Part.MAGIC || part == Part.CONTENT) {
            checksum.reset();
        }
    }

    private ZipException damaged(String reason) {
        return new ZipException("gzip member " + member + " is damaged: " + reason);
    }
}
