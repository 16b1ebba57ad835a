package io.sheetberg.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs the benchmarks that the arguments name, or all of them. */
public final class Benchmarks {
  private interface Benchmark {
    void run() throws Exception;
  }

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("tall", TallBenchmark::againstPlainLoop);
    all.put("duckdb", DuckDbBenchmark::run);
    all.put("spark", TallBenchmark::againstSpark);
    all.put("returns", ReturnsBenchmark::run);
    all.put("warm", ReturnsBenchmark::inWarmJob);
    all.put("cores", CoresBenchmark::run);
    all.put("waiting", WaitingBenchmark::run);
    all.put("scale", ScaleBenchmark::run);
    all.put("committer", CommitterBenchmark::run);
    all.put("changes", ChangesBenchmark::run);
    all.put("commands", CommandsBenchmark::run);
    all.put("upsert", UpsertBenchmark::run);
    all.put("shapes", ShapesBenchmark::run);
    all.put("s3", S3Benchmark::run);
    all.put("memory", TallBenchmark::inSmallHeap);
    all.put("rules", RulesBenchmark::run);
    all.put("layout", LayoutBenchmark::run);
    all.put("xlsx", ReaderBenchmarks::xlsx);
    all.put("formats", ReaderBenchmarks::formats);
    List<String> chosen = arguments.length == 0 ? List.copyOf(all.keySet()) : List.of(arguments);
    if (!all.keySet().containsAll(chosen)) {
      System.err.println("The benchmarks are: " + String.join(", ", all.keySet()));
      System.exit(2);
    }
    for (String name : chosen) {
      Report.line("%n== %s", name);
      Objects.requireNonNull(all.get(name)).run();
    }
  }
}
