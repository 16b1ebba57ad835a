package io.sheetberg.cli;

import io.sheetberg.query.Query;
import io.sheetberg.query.QueryResult;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "sql",
    description = "Runs DuckDB SQL on the tables, by their bare names.",
    footer = {
      "  sheetberg sql 'show tables'",
      "  sheetberg sql 'select source_period, sum(amount) from sales group by 1'",
      "  sheetberg sql --format csv 'select * from sales_invalid'"
    })
final class SqlCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions places;

  @Parameters(paramLabel = "QUERY", description = "One statement.")
  private String query;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      defaultValue = "table",
      description = "table (the default), csv, or json: one object a line.")
  private ResultFormat format;

  @Override
  public Integer call() throws IOException {
    try (QueryResult result = Query.run(places.settings().warehouse(), query)) {
      format.print(result, spec.commandLine().getOut());
    }
    return Sheetberg.DONE;
  }
}
