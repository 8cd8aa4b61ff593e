package dev.runnel.io.jdbc;

import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.SinkOperator;
import java.sql.PreparedStatement;

/// One run of a batch sink.
final class Batches<A> implements SinkOperator<A, Long> {
    private final Transaction transaction;
    private final PreparedStatement statement;
    private final int batchSize;
    private final Commit commit;
    private final Binder<? super A> binder;
    private int unsent;
    private long sent;

    Batches(Transaction transaction, int batchSize, Commit commit, Binder<? super A> binder) {
        this.transaction = transaction;
        this.statement = transaction.statement();
        this.batchSize = batchSize;
        this.commit = commit;
        this.binder = binder;
    }

    @Override
    public void element(A element, Downstream<A> out) throws Exception {
        // A parameter that the binder leaves out would silently keep the value of the element before.
        statement.clearParameters();
        binder.bind(statement, element);
        statement.addBatch();
        if (++unsent == batchSize) {
            send();
        }
    }

    @Override
    public void idle(Downstream<A> out) throws Exception {
        if (commit == Commit.EACH_BATCH) {
            send();
        }
    }

    @Override
    public void end(Downstream<A> out) throws Exception {
        send();
        if (commit == Commit.AT_END) {
            transaction.commit();
        }
    }

    @Override
    public Long result() {
        return sent;
    }

    private void send() throws Exception {
        if (unsent == 0) {
            return;
        }
        if (transaction.cancellable(statement::executeBatch).length > unsent) {
            throw new IllegalStateException("the binder must only set parameters: the sink calls addBatch itself");
        }
        sent += unsent;
        unsent = 0;
        if (commit == Commit.EACH_BATCH) {
            transaction.commit();
        }
    }
}
