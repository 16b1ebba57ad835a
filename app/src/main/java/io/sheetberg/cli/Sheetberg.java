package io.sheetberg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.sheetberg.contract.ConfigException;
import io.sheetberg.lake.journal.RefusedChange;
import io.sheetberg.support.SetupException;
import io.sheetberg.terminal.TerminalText;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "sheetberg",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Sheetberg.Release.class,
    usageHelpAutoWidth = true,
    description = "Loads spreadsheets, as people really make them, into Iceberg tables.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  sheetberg ingest landing",
      "  sheetberg sql 'select source_period, sum(amount) from sales group by 1'",
      "",
      "Exit status: 0 done; 1 a file is failed or held, or the warehouse is damaged;",
      "2 wrong usage or configuration; 3 the platform failed."
    },
    subcommands = {
      IngestCommand.class,
      WatchCommand.class,
      SqlCommand.class,
      StatusCommand.class,
      InspectCommand.class,
      DraftCommand.class,
      ReplayCommand.class,
      RetractCommand.class,
      RepairCommand.class,
      ReportCommand.class,
      McpCommand.class,
    })
public final class Sheetberg {
  static final int DONE = 0;
  static final int FILE_NEEDS_ATTENTION = 1;
  static final int WRONG_USAGE = 2;
  static final int PLATFORM_FAILED = 3;
  static final String MORE_MEMORY =
      "Nothing is lost. Give Java more, for example with SHEETBERG_JAVA_OPTS=-Xmx4g, and run the command again.";

  private Sheetberg() {}

  public static void main(String[] arguments) {
    Exit.prepare();
    PrintWriter out =
        new PrintWriter(new BufferedWriter(new OutputStreamWriter(Exit.standardOutput(), UTF_8)));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    int status = PLATFORM_FAILED;
    try {
      status = run(out, err, arguments);
    } finally {
      Exit.with(status);
    }
  }

  /** Runs one command, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    try {
      return new CommandLine(new Sheetberg())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, err))
          .execute(arguments);
    } catch (Error e) {
      return explain(e, err);
    } finally {
      out.flush();
    }
  }

  private static int explain(Throwable failure, PrintWriter err) {
    if (Exit.isShuttingDown()) {
      return PLATFORM_FAILED;
    }
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof OutOfMemoryError) {
        err.println("Java ran out of memory. " + MORE_MEMORY);
        return PLATFORM_FAILED;
      }
      if (cause instanceof SetupException
          || cause instanceof ConfigException
          || cause instanceof RefusedChange) {
        String.valueOf(cause.getMessage()).lines().map(TerminalText::safe).forEach(err::println);
        return WRONG_USAGE;
      }
    }
    LoggerFactory.getLogger(Sheetberg.class).error("The command failed", failure);
    err.println("The platform failed: " + cause(failure));
    err.println("Nothing is lost; run the command again. SHEETBERG_LOG=info shows the details.");
    return PLATFORM_FAILED;
  }

  /** What went wrong, without the layers that Flink wraps it in. */
  static String cause(Throwable failure) {
    List<Throwable> chain = Throwables.getCausalChain(failure);
    Throwable root = chain.get(chain.size() - 1);
    String outer =
        chain.stream()
            .filter(cause -> !cause.getClass().getName().startsWith("org.apache.flink"))
            .filter(cause -> !cause.getClass().getName().startsWith("java.util.concurrent"))
            .map(Throwable::getMessage)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("");
    boolean saysAll = root.getMessage() != null && outer.contains(root.getMessage());
    return TerminalText.safe(saysAll ? outer : (outer + " " + root).strip());
  }

  static String version() {
    return Objects.toString(Sheetberg.class.getPackage().getImplementationVersion(), "unreleased");
  }

  static final class Release implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"sheetberg " + version()};
    }
  }
}
