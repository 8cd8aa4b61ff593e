package dev.runnel.bench.sweep;

/// One peer's form of a row.
record Rival<Out>(Peer<?, Out> peer, Form<Out> form) {
    interface Form<Out> {
        /// The stream for an input of `size` elements, which may have to come `singly`.
        Out apply(int size, boolean singly);
    }

    @Override
    public String toString() {
        return peer.library().toString();
    }
}
