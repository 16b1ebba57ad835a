package io.sheetberg.cli;

import io.sheetberg.query.Query;
import io.sheetberg.query.QueryResult;
import io.sheetberg.query.ResultFile;
import io.sheetberg.settings.Settings;
import io.sheetberg.terminal.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "sql",
    description = "Runs DuckDB SQL on the tables and views, by their bare names.",
    footer = {
      "  sheetberg sql 'show tables'",
      "  sheetberg sql 'select source_period, sum(amount) from sales group by 1'",
      "  sheetberg sql --output invalid.xlsx 'select * from sales_invalid'"
    })
final class SqlCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;

  @Parameters(paramLabel = "QUERY", description = "One statement.")
  private String query;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      defaultValue = "table",
      description = "table (the default), csv, or json: one object a line.")
  private ResultFormat format;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description =
          "Writes the rows to this .xlsx, .parquet or .csv file, in place of printing them.")
  private @Nullable Path output;

  @Override
  public Integer call() throws IOException {
    Settings settings = locations.uncheckedSettings();
    PrintWriter out = spec.commandLine().getOut();
    if (output != null) {
      long rows = ResultFile.write(settings, query, output);
      out.println(
          TerminalText.safe("Wrote " + TerminalText.count(rows, "row") + " to " + output + "."));
    } else {
      try (QueryResult result = Query.run(settings, query)) {
        format.print(result, out);
      }
    }
    return Sheetberg.DONE;
  }
}
