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
                new Lines.Ascii(),
                new Lines.Mixed(),
                new WriteLines.Ascii(),
                new WriteLines.Mixed(),
                new FileCopy.InPlace(),
                new FileCopy.Atomic(),
                new GzipCompress(),
                new GzipDecompress(),
                new Download.InPlace(),
                new Download.Atomic(),
                new Database.Query(),
                new Database.BatchAtEnd(),
                new Database.BatchEach(),
                new FirstRun(),
                new ConcurrentBoundary.Of16(),
                new ConcurrentBoundary.Of256(),
                new ConcurrentBoundary.Of4096(),
                new ConcurrentBoundary.Range(),
                new ConcurrentBoundary.Three(),
                new ConcurrentMerge.Of2(),
                new ConcurrentMerge.Of100(),
                new ConcurrentBroadcast(),
                new ConcurrentMapPar.Cheap(),
                new ConcurrentMapParUnordered(),
                new ConcurrentFlatMap(),
                new ConcurrentMapParByKey(),
                new ConcurrentGroupByKey(),
                new ConcurrentAsync.From1(),
                new ConcurrentAsync.From4(),
                new ConcurrentMapPar.Sleep(),
                new ConcurrentCompute(),
                new ConcurrentHandoff(),
                new ConcurrentLatency.P50(),
                new ConcurrentLatency.P99(),
                new FlowToPublisher(),
                new FlowFromPublisher(),
                new Metrics(),
                new TimeGroupedWithin.Chunked(),
                new TimeGroupedWithin.Computed(),
                new TimeTimeout(),
                new TimeThrottle(),
                new TimeRate.Of1(),
                new TimeRate.Of1000(),
                new TimeRate.OfMillion(),
                new TimeVirtualTicks());
    }
}
