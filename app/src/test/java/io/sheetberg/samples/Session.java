package io.sheetberg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.cli.Sheetberg;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs commands in this process, on a warehouse in a folder of the test's. */
public record Session(Path folder) {
  public static final Path TESTDATA = Path.of("..", "testdata");

  public record Outcome(int status, String out, String err) {}

  public Outcome run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words =
        Stream.concat(Stream.of(arguments), Stream.of("--warehouse", folder.resolve("warehouse")))
            .map(Object::toString)
            .toArray(String[]::new);
    int status = Sheetberg.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Outcome(status, out.toString(), err.toString());
  }

  /** The output of a command that must succeed. */
  public String output(Object... arguments) {
    Outcome outcome = run(arguments);
    assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
    return outcome.out();
  }

  /** A query's rows as lines of CSV. */
  public List<String> rows(String sql) {
    return output("sql", "--format", "csv", sql).lines().skip(1).toList();
  }
}
