package io.sheetberg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.CommandResult;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs commands in this process, on a warehouse in a folder of the test's. */
public record Session(Path folder) {
  public static final Path TESTDATA = Path.of("..", "testdata");

  public CommandResult run(Object... arguments) {
    String[] words =
        Stream.concat(Stream.of(arguments), Stream.of("--warehouse", folder.resolve("warehouse")))
            .map(Object::toString)
            .toArray(String[]::new);
    return CommandResult.of(words);
  }

  /** The output of a command that must succeed. */
  public String output(Object... arguments) {
    CommandResult outcome = run(arguments);
    assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
    return outcome.out();
  }

  /** A query's rows as lines of CSV. */
  public List<String> rows(String sql) {
    return output("sql", "--format", "csv", sql).lines().skip(1).toList();
  }
}
