package io.sheetberg.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;

/** Tall files under a typed contract, from the landing area to the commit. */
final class TallBenchmark {
  private static final XlsxShape SHAPE = XlsxShape.TALL;
  private static final String TABLE = "tall";
  private static final int FEW = 2;
  private static final int MANY = 14;
  private static final int ROUNDS = 2;
  private static final Checksum CHECKSUM = new Checksum(SHAPE.list((header, type) -> header));

  private record Times(double ours, double loop) {}

  private TallBenchmark() {}

  static void againstPlainLoop() throws Exception {
    Times few = race(FEW);
    Times many = race(MANY);
    double cells = (double) (MANY - FEW) * SHAPE.records() * SHAPE.columns();
    double ours = (many.ours() - few.ours()) * 1e9 / cells;
    double loop = (many.loop() - few.loop()) * 1e9 / cells;
    Report.line("  each further cell: Sheetberg %.0f ns, the plain loop %.0f ns", ours, loop);
    Report.ratio("the plain loop over Sheetberg", loop / ours, 3);
  }

  static void againstSpark() throws Exception {
    try {
      Command.run("./mvnw", "-B", "-q", "-f", "bench/spark/pom.xml");
    } catch (IOException e) {
      Report.line("  NOT RUN, since Spark could not be fetched: %s", e);
      return;
    }
    try (Site site = site(SHAPE, MANY)) {
      double ours = site.run("ingest");
      Path output = site.output();
      double spark = spark(site.landing().resolve(TABLE), output);
      Report.seconds(MANY + " files, Sheetberg", ours);
      Report.seconds(MANY + " files, Spark", spark);
      Report.agree("Spark", CHECKSUM.of(site, TABLE), CHECKSUM.ofFiles(output + "/**/*.parquet"));
      Report.ratio("Spark over Sheetberg", spark / ours, 5);
    }
  }

  static void inSmallHeap() throws Exception {
    try (Site site = site(XlsxShape.TALLEST, 1)) {
      ProcessBuilder ingest = site.command("ingest");
      ingest.environment().put("SHEETBERG_JAVA_OPTS", "-Xmx512m");
      Report.seconds(
          "1,048,576 rows by 20 columns in a 512 MB heap", Command.run(ingest).seconds());
      Report.agree("Sheetberg", XlsxShape.TALLEST.records(), site.rows(TABLE));
    }
  }

  /** Each side's best round. */
  private static Times race(int files) throws Exception {
    double ours = Double.MAX_VALUE;
    double loop = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      try (Site site = site(SHAPE, files)) {
        ours = Math.min(ours, site.run("ingest"));
        Path output = site.output();
        loop = Math.min(loop, plainLoop(site.landing().resolve(TABLE), output));
        if (round == 0) {
          Report.agree(
              "The plain loop", CHECKSUM.of(site, TABLE), CHECKSUM.ofFiles(output + "/*.parquet"));
        }
      }
    }
    Report.seconds(files + " files, Sheetberg", ours);
    Report.seconds(files + " files, the plain loop", loop);
    return new Times(ours, loop);
  }

  private static double spark(Path folder, Path output) throws Exception {
    ProcessBuilder spark =
        new ProcessBuilder(
            Command.JAVA,
            "-Xmx6g",
            "@bench/spark/options",
            "-cp",
            "bench/spark/target/classes:"
                + Files.readString(Path.of("bench/spark/target/classpath")),
            "io.sheetberg.bench.SparkLoad",
            folder.toString(),
            output.toString(),
            SHAPE.list((header, type) -> header + " " + type));
    spark.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return Command.run(spark).seconds();
  }

  private static double plainLoop(Path folder, Path output) throws Exception {
    return Command.run(
            Command.JAVA,
            "-XX:+UseParallelGC",
            "-cp",
            System.getProperty("java.class.path"),
            PlainLoop.class.getName(),
            folder.toString(),
            output.toString())
        .seconds();
  }

  private static Site site(XlsxShape shape, int files) throws IOException {
    Site site = new Site(List.of(Site.contract(TABLE, "columns: " + shape.contractColumns())));
    for (int month = 0; month < files; month++) {
      site.drop(
          shape.variant(month), TABLE + "/" + YearMonth.of(2023, 1).plusMonths(month) + ".xlsx");
    }
    return site;
  }
}
