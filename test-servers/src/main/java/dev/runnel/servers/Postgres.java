package dev.runnel.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Assumptions;
import org.postgresql.ds.PGSimpleDataSource;

/// A PostgreSQL server in a temporary folder. It starts on first use, and stops when the JVM exits.
///
/// `RUNNEL_POSTGRES_BIN` names the folder of `initdb` and `pg_ctl`. Without it, the usual places are searched.
public final class Postgres {
    private static final String MISSING =
            "PostgreSQL is not installed. Install it with 'apt install postgresql' or 'brew install postgresql'.";

    /// The server refuses to run as the superuser.
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private static Optional<String> url = Optional.empty();
    private static boolean told;

    private Postgres() {}

    /// The server's JDBC URL. Without PostgreSQL this skips the test, or fails it if `RUNNEL_REQUIRE_POSTGRES` is
    /// set.
    public static synchronized String url() throws IOException {
        if (url.isEmpty()) {
            url = Optional.of(start(places().filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                    .findFirst()
                    .orElseGet(Postgres::missing)));
        }
        return url.get();
    }

    /// Opens a new connection to `url` for each request.
    public static DataSource dataSource(String url) {
        PGSimpleDataSource dataSource = new PGSimpleDataSource();
        dataSource.setUrl(url);
        return dataSource;
    }

    /// Executes `sql` on a connection of its own.
    public static void execute(DataSource database, String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static Path missing() {
        if (System.getenv("RUNNEL_REQUIRE_POSTGRES") != null) {
            throw new IllegalStateException(MISSING);
        }
        if (!told) {
            told = true;
            System.err.println("Skipped: " + MISSING);
        }
        return Assumptions.abort(MISSING);
    }

    /// Debian keeps the server's programs off the `PATH`.
    private static Stream<Path> places() {
        String chosen = System.getenv("RUNNEL_POSTGRES_BIN");
        if (chosen != null) {
            return Stream.of(Path.of(chosen));
        }
        File[] versions =
                Optional.ofNullable(new File("/usr/lib/postgresql").listFiles()).orElse(new File[0]);
        return Stream.concat(
                Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                        .map(Path::of),
                Stream.of(versions)
                        .sorted(Comparator.reverseOrder())
                        .map(it -> it.toPath().resolve("bin")));
    }

    private static String start(Path programs) throws IOException {
        Path folder = Files.createTempDirectory("runnel-postgres");
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        int port = Host.freePort();
        Path control = programs.resolve("pg_ctl");
        String options = "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off";
        Host.removeAtExit(() -> run(folder, control, "-D", "data", "-m", "immediate", "-w", "stop"), folder);
        run(folder, programs.resolve("initdb"), "-D", "data", "-U", "runnel", "-A", "trust", "-E", "UTF8", "-N");
        run(folder, control, "-D", "data", "-l", "log", "-o", options, "-w", "start");
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=runnel";
    }

    private static void run(Path folder, Path program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.add(program.toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed:\n" + output);
        }
    }
}
