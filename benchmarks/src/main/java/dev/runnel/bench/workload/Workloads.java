package dev.runnel.bench.workload;

import java.util.List;

/// The catalogue.
public final class Workloads {
    private Workloads() {}

    /// Every workload, in the order of the table.
    public static List<Workload> all() {
        return List.of(
                new Numbers.Three(),
                new Numbers.Ten(),
                new Records.Three(),
                new Records.Ten(),
                new Strings.Three(),
                new Strings.Ten(),
                new FlatMap.Ten(),
                new FlatMap.Thousand(),
                new FlatMapOne(),
                new MapConcat(),
                new Zip(),
                new Grouped(),
                new Scan(),
                new SmallRun(),
                new Iterate(),
                new Generate(),
                new FirstRun());
    }
}
