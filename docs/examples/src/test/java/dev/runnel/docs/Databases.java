package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.jdbc.Commit;
import dev.runnel.io.jdbc.Jdbc;
import dev.runnel.servers.Postgres;
import java.util.Optional;
import javax.sql.DataSource;

final class Databases {
    private Databases() {}

    static void query() throws Exception {
        DataSource dataSource = shop();
        // #region query
        Jdbc db = Jdbc.on(dataSource);

        db.query("select name from fruit where price < ? order by name", row -> row.getString("name"), 50)
                .runForEach(IO::println);
        // #endregion
    }

    static void batch() throws Exception {
        Jdbc db = Jdbc.on(shop());
        // #region batch
        Sink<String, Long> save = db.batch(
                "insert into fruit (name) values (?)", Commit.AT_END, (insert, name) -> insert.setString(1, name));

        IO.println(Stream.of("kiwi", "lime", "plum").run(save));
        // #endregion
    }

    static void groups() throws Exception {
        Jdbc db = Jdbc.on(shop());
        Sink<String, Long> save = db.batch(
                "insert into fruit (name) values (?)", Commit.AT_END, (insert, name) -> insert.setString(1, name));
        // #region groups
        Stream.of("kiwi", "lime", "plum")
                .grouped(2)
                .tap(group -> Stream.fromIterable(group).run(save))
                .runForEach(group -> IO.println("committed " + group));
        // #endregion
    }

    static void update() throws Exception {
        Jdbc db = Jdbc.on(shop());
        // #region update
        long changed = db.update("update fruit set price = price + ? where price < 50", 5);

        Optional<Integer> price = db.updateReturning(
                "update fruit set price = price / 2 where name = ? returning price",
                row -> row.getInt(1),
                Sink.head(),
                "mango");

        IO.println(changed + " dearer, and a mango for " + price.orElseThrow());
        // #endregion
    }

    static void move() throws Exception {
        Jdbc db = Jdbc.on(shop());
        Jdbc archive = Jdbc.on(shop());
        archive.update("create table sold_out (name text primary key)");
        // #region move
        Sink<String, Long> save = archive.batch(
                "insert into sold_out values (?) on conflict do nothing",
                Commit.AT_END,
                (insert, name) -> insert.setString(1, name));

        long moved = db.updateReturning(
                "delete from fruit where price < ? returning name", row -> row.getString(1), save, 50);

        IO.println("moved " + moved);
        // #endregion
    }

    private static DataSource shop() throws Exception {
        DataSource database = Postgres.dataSource(Postgres.url());
        Postgres.execute(database, """
            drop table if exists fruit;
            create table fruit (name text primary key, price int);
            insert into fruit values ('apple', 30), ('mango', 120), ('pear', 45)""");
        return database;
    }
}
