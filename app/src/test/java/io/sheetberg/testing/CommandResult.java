package io.sheetberg.testing;

import io.sheetberg.cli.Sheetberg;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What a command did. */
public record CommandResult(int status, String out, String err) {
  /** Runs the command line in this process. */
  public static CommandResult of(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Sheetberg.run(new PrintWriter(out), new PrintWriter(err, true), arguments);
    return new CommandResult(status, out.toString(), err.toString());
  }
}
