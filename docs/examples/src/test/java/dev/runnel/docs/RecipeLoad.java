package dev.runnel.docs;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Gzip;
import dev.runnel.io.IoStreams;
import dev.runnel.io.Text;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

class RecipeLoad {
    private static final int ROWS = 100_000;

    static void csv() throws Exception {
        try (Scratch scratch = new Scratch()) {
            Path file = gzipped(
                    scratch.file("orders.csv.gz"),
                    Stream.range(0, ROWS)
                            .map(n -> switch (n) {
                                case 7 -> "tea,many";
                                case 8 -> "tea";
                                case ROWS - 1 -> "\"tea,\ngreen\",2";
                                default -> "tea,2";
                            })
                            .prepend(List.of("item,count")));
            // #region csv
            record Order(String item, int count) {
                static Order of(CsvRecord row) {
                    if (row.getFieldCount() != 2) {
                        throw new IllegalArgumentException("expected 2 fields");
                    }
                    return new Order(row.getField(0), Integer.parseInt(row.getField(1)));
                }

                static void reject(CsvRecord row, Exception reason) {
                    IO.println("rejected line " + row.getStartingLineNumber() + ": " + reason.getMessage());
                }
            }
            // Order.of counts the fields, so that one bad row does not end the load.
            var format = CsvReader.builder()
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE);

            long loaded = FileStreams.read(file)
                    .via(Gzip.decompress())
                    .via(IoStreams.<CsvRecord>parse(
                            (in, out) -> format.ofCsvRecord(in).forEach(out::write)))
                    .drop(1)
                    .mapOrDivert(Order::of, IllegalArgumentException.class, Order::reject)
                    .grouped(1000)
                    .run(Sink.sum(batch -> insert(batch)));

            IO.println(loaded + " loaded");
            // #endregion
        }
    }

    static void ndjson() throws Exception {
        try (Scratch scratch = new Scratch()) {
            Path file = gzipped(
                    scratch.file("orders.ndjson.gz"),
                    Stream.range(0, ROWS).map(n -> n == 7 ? "{\"item\": \"tea" : "{\"item\": \"tea\", \"count\": 2}"));
            Path rejected = scratch.file("rejected.ndjson");
            // #region ndjson
            record Order(String item, int count) {}
            ObjectReader json = JsonMapper.shared().readerFor(Order.class);

            try (Writer rejects = Files.newBufferedWriter(rejected)) {
                long loaded = FileStreams.read(file)
                        .via(Gzip.decompress())
                        .via(Text.lines())
                        .mapOrDivert(
                                json::<Order>readValue, JacksonException.class, (line, _) -> rejects.write(line + "\n"))
                        .grouped(1000)
                        .run(Sink.sum(batch -> insert(batch)));

                IO.println(loaded + " loaded");
            }
            IO.println("rejected " + Files.readAllLines(rejected));
            // #endregion
        }
    }

    private static Path gzipped(Path file, Stream<String> lines) {
        lines.via(Text.unlines()).via(Gzip.compress()).run(FileStreams.write(file));
        return file;
    }

    private static int insert(List<?> batch) {
        return batch.size();
    }
}
