package io.sheetberg.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;

/**
 * Tall CSV, JSON Lines and Parquet files with no contract, beside DuckDB copying them to Parquet.
 */
final class DuckDbBenchmark {
  private static final XlsxShape SHAPE = XlsxShape.TALL;
  private static final String TABLE = "tall";
  private static final int FEW = 2;
  private static final int MANY = 10;
  private static final int ROUNDS = 2;

  /** As text, since each side chooses its own types. */
  private static final Checksum CHECKSUM =
      new Checksum(SHAPE.list((header, type) -> header + "::" + type + "::varchar"));

  private enum Input {
    CSV("csv", "read_csv"),
    JSONL("json", "read_json"),
    PARQUET("parquet", "read_parquet");

    private final String format;
    private final String reader;

    Input(String format, String reader) {
      this.format = format;
      this.reader = reader;
    }

    String extension() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private record Times(double ours, double peer) {}

  private DuckDbBenchmark() {}

  static void run() throws Exception {
    for (Input input : Input.values()) {
      Times few = race(input, FEW);
      Times many = race(input, MANY);
      double cells = (double) (MANY - FEW) * SHAPE.records() * SHAPE.columns();
      double ours = (many.ours() - few.ours()) * 1e9 / cells;
      double peer = (many.peer() - few.peer()) * 1e9 / cells;
      Report.line("  each further cell: Sheetberg %.0f ns, DuckDB %.0f ns", ours, peer);
      Report.ratio(input + ", DuckDB over Sheetberg", peer / ours, 1);
    }
  }

  /** Each side's best round. */
  private static Times race(Input input, int files) throws Exception {
    double ours = Double.MAX_VALUE;
    double peer = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      try (Site site = new Site(List.of())) {
        for (int month = 0; month < files; month++) {
          String name = TABLE + " " + YearMonth.of(2023, 1).plusMonths(month);
          site.drop(file(input, month), name + "." + input.extension());
        }
        ours = Math.min(ours, site.run("ingest"));
        Path output = site.output().resolve("all.parquet");
        long start = System.nanoTime();
        execute(
            "copy (from %s(%s)) to %s (format parquet, compression zstd)"
                .formatted(
                    input.reader,
                    DuckDb.literal(site.landing() + "/*." + input.extension()),
                    DuckDb.literal(output.toString())));
        peer = Math.min(peer, Command.secondsSince(start));
        if (round == 0) {
          Report.agree("DuckDB", CHECKSUM.of(site, TABLE), CHECKSUM.ofFiles(output.toString()));
        }
      }
    }
    Report.seconds(files + " " + input + " files, Sheetberg", ours);
    Report.seconds(files + " " + input + " files, DuckDB", peer);
    return new Times(ours, peer);
  }

  /** A file of the shape {@link XlsxShape#TALL}. */
  static Path csv() throws IOException {
    return file(Input.CSV, 0);
  }

  private static Path file(Input input, int month) throws IOException {
    String columns =
        SHAPE.list(
            (header, type) ->
                value(header, "hash(i, %s, '%s')".formatted(month, header)) + " as " + header);
    return Inputs.cached(
        TABLE + "_" + month + "." + input.extension(),
        file -> {
          try {
            execute(
                "copy (select %s from range(%s) rows(i)) to %s (format %s)"
                    .formatted(
                        columns, SHAPE.records(), DuckDb.literal(file.toString()), input.format));
          } catch (SQLException e) {
            throw new IOException(e);
          }
        });
  }

  /** The values of {@link XlsxShape#TALL}, drawn from a hash. */
  private static String value(String header, String hash) {
    Kind kind = Kind.valueOf(header.substring(0, header.indexOf('_')).toUpperCase(Locale.ROOT));
    return switch (kind) {
      case CUSTOMER -> "'Customer ' || " + hash + " % 20000";
      case REGION -> "'Region ' || " + hash + " % 12";
      case DAY -> "date '2020-01-01' + (" + hash + " % 2000)::integer";
      case UNITS -> "(" + hash + " % 100000)::bigint";
      case AMOUNT -> "(" + hash + " % 10000000) / 100";
      case RATIO -> "(" + hash + " % 999999999999 + 1) / 1e12";
      case FLAG -> hash + " % 2 = 0";
      case TOKEN -> "'Reference ' || " + hash;
    };
  }

  private static void execute(String sql) throws SQLException {
    try (Connection duckdb = DuckDb.connect();
        Statement statement = duckdb.createStatement()) {
      statement.execute(sql);
    }
  }
}
