package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.jdbc.Commit;
import dev.runnel.io.jdbc.Jdbc;
import dev.runnel.option.Schedule;
import dev.runnel.servers.Postgres;
import java.time.Duration;
import javax.sql.DataSource;

final class RecipeCopy {
    private RecipeCopy() {}

    static void copy() throws Exception {
        DataSource database = Postgres.dataSource(Postgres.url());
        // A sequence is not rolled back, so only the first attempt to write sale 2,500 loses its connection.
        Postgres.execute(database, """
            create table sale as select n id, 10 cents from generate_series(1::bigint, 5000) n;
            create table archived_sale (id bigint primary key, cents int);
            create sequence attempt;
            create function disconnect() returns trigger language plpgsql as $$ begin
              if nextval('attempt') = 1 then perform pg_terminate_backend(pg_backend_pid()); end if;
              return new;
            end $$;
            create trigger trouble before insert on archived_sale
              for each row when (new.id = 2500) execute function disconnect()""");
        Jdbc source = Jdbc.on(database);
        Jdbc target = Jdbc.on(database);
        // #region copy
        record Sale(long id, int cents) {}

        Sink<Sale, Long> save =
                target.batch("insert into archived_sale values (?, ?)", Commit.EACH_BATCH, (insert, sale) -> {
                    insert.setLong(1, sale.id());
                    insert.setInt(2, sale.cents());
                });
        Stream<Long> lastSaved = target.query("select coalesce(max(id), 0) from archived_sale", row -> row.getLong(1));

        Stream.fromCallable(() -> {
                    long last = lastSaved.runHead().orElseThrow();
                    IO.println("copying after " + last);
                    return source.query(
                                    "select id, cents from sale where id > ? order by id",
                                    row -> new Sale(row.getLong(1), row.getInt(2)),
                                    last)
                            .run(save);
                })
                .retry(Schedule.exponential(Duration.ofMillis(100)).and(Schedule.recurs(5)))
                .runForEach(rows -> IO.println("copied the last " + rows));
        // #endregion
    }
}
