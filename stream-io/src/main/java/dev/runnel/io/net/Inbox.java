package dev.runnel.io.net;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import java.io.IOException;
import java.io.Serial;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The input of a [Connection]: what earlier readers have left, and then what its link reads. One run at a time holds
/// the link's claim, which guards the fields here.
final class Inbox {
    /// The most that a sink can have taken for its failure to be undone.
    private static final int MOST_PUT_BACK = 256 * 1024;

    private final StreamLink link;
    private Bytes unread = Bytes.empty();

    /// What the current [#read] has taken, as long as that can be put back.
    private @Nullable List<Bytes> taken;

    private int takenSize;

    /// Bytes are missing, so nothing may be read any more.
    private boolean gap;

    Inbox(StreamLink link) {
        this.link = link;
    }

    Stream<Bytes> all() {
        return claiming(pieces(StreamLink.Until.END));
    }

    /// The stop passes through `decoder` as a failure, so that it does not take half a message for the last one.
    <A> Stream<A> untilStop(Pipeline<Bytes, A> decoder) {
        return claiming(pieces(StreamLink.Until.STOP)).via(decoder).catchSome(Stopped.class, _ -> Stream.empty());
    }

    <R extends @Nullable Object> R read(Sink<Bytes, R> sink) throws IOException {
        List<Bytes> left = new ArrayList<>(1);
        Sink<Bytes, R> keeping = Sink.fromChannel(sink.toChannel().mapOut(leftovers -> {
            left.addAll(leftovers);
            return leftovers;
        }));
        link.claimInput();
        taken = new ArrayList<>(1);
        takenSize = 0;
        try {
            R result = pieces(StreamLink.Until.END).throwing(IOException.class).run(keeping);
            putBack(left);
            return result;
        } catch (IOException | RuntimeException | Error failure) {
            if (taken == null) {
                gap = true;
            } else {
                putBack(taken);
            }
            throw failure;
        } finally {
            taken = null;
            link.releaseInput();
        }
    }

    private Stream<Bytes> claiming(Stream<Bytes> pieces) {
        return Stream.unwrapScoped(scope -> {
            link.claimInput();
            scope.onExit(_ -> link.releaseInput());
            return pieces;
        });
    }

    /// The loop is in the lambda itself, since every frame here stays on the heap while a reader waits.
    private Stream<Bytes> pieces(StreamLink.Until until) {
        return Stream.generate(out -> {
            checkReadable();
            while (true) {
                Bytes piece = unread.isEmpty() ? link.take(out, until) : takeUnread();
                if (piece == null) {
                    throw new Stopped();
                }
                if (piece.isEmpty()) {
                    return;
                }
                out.write(noted(piece));
            }
        });
    }

    private void checkReadable() throws IOException {
        if (link.isDismissed()) {
            throw Link.asIoFailure(null);
        }
        if (gap) {
            throw new IOException("part of the input is lost: an earlier read failed after it had taken more than the "
                    + MOST_PUT_BACK + " bytes that can be put back");
        }
    }

    private Bytes takeUnread() {
        Bytes piece = unread.slice(0, Math.min(unread.size(), ReadBuffers.SIZE));
        unread = piece.size() == unread.size() ? Bytes.empty() : unread.slice(piece.size(), unread.size());
        return piece;
    }

    private Bytes noted(Bytes piece) {
        if (taken != null) {
            taken.add(piece);
            takenSize += piece.size();
            taken = takenSize <= MOST_PUT_BACK ? taken : null;
        }
        return piece;
    }

    private void putBack(List<Bytes> pieces) {
        if (!unread.isEmpty()) {
            pieces.add(unread);
        }
        unread = pieces.size() == 1 ? pieces.getFirst() : Bytes.concat(pieces);
    }

    private static final class Stopped extends Exception {
        @Serial
        private static final long serialVersionUID = 1;

        Stopped() {
            super("the server is stopping", null, true, false);
        }
    }
}
