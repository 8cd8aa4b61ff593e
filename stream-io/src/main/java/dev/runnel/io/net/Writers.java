package dev.runnel.io.net;

/// Whether the sinks and writes of a [Connection] have left its output whole. It is *cut short* from the failure of a
/// sink until another sink or write begins. What was under way already cannot undo that by succeeding.
final class Writers {
    private int sinks;
    private boolean cutShort;

    synchronized void sinkStarted() {
        sinks++;
        cutShort = false;
    }

    synchronized void sinkEnded(boolean complete) {
        sinks--;
        cutShort |= !complete;
    }

    synchronized void writeStarted() {
        cutShort = false;
    }

    synchronized boolean isCutShort() {
        return cutShort;
    }

    synchronized boolean haveFinished() {
        return sinks == 0 && !cutShort;
    }
}
