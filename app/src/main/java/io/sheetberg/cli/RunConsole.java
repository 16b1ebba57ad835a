package io.sheetberg.cli;

import io.sheetberg.contract.Config;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.job.discovery.Progress;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.status.LandingCheck;
import io.sheetberg.status.OverviewText;
import io.sheetberg.status.RunSummary;
import io.sheetberg.terminal.TerminalText;
import java.io.PrintWriter;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** What the user sees of a running job: a bar or a line for each file, and then a summary. */
final class RunConsole extends Progress {
  /** Fixed, since the library that would ask the terminal takes Ctrl-C away from the JVM. */
  private static final int BAR_WIDTH = 72;

  private final JobSpec job;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Map<String, FileEntry> decided = new TreeMap<>();

  /** An always-on job only counts, so that its memory does not grow. */
  private final Map<FileStatus, Integer> watched = new EnumMap<>(FileStatus.class);

  private @Nullable ProgressBar bar;
  private long due;
  private long done;

  RunConsole(JobSpec job, PrintWriter out, PrintWriter err) {
    this.job = job;
    this.out = out;
    this.err = err;
  }

  void start() {
    listenTo(job);
    if (job.isWatching()) {
      err.println("Watching " + areas() + ". Ctrl-C stops.");
    }
  }

  @Override
  public synchronized void found(int files) {
    due += files;
    if (bar == null && due > 0 && !job.isWatching() && Boolean.getBoolean("sheetberg.terminal")) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("Loading")
              .setInitialMax(due)
              .continuousUpdate()
              .setUnit(" files", 1)
              .setStyle(ProgressBarStyle.ASCII)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, BAR_WIDTH))
              .setUpdateIntervalMillis(200)
              .clearDisplayOnFinish()
              .build();
    }
    if (bar != null) {
      bar.maxHint(due);
    }
  }

  @Override
  public synchronized void read(int files) {
    done = Math.min(due, done + files);
    if (bar != null) {
      bar.stepTo(done);
    }
  }

  @Override
  public synchronized void committed(List<FileEntry> changed) {
    for (FileEntry entry : changed) {
      if (job.isWatching()) {
        watched.merge(entry.status(), 1, Integer::sum);
        LocalTime now = LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS);
        out.println(DateTimeFormatter.ISO_LOCAL_TIME.format(now) + "  " + OverviewText.line(entry));
      } else {
        decided.put(entry.path(), entry);
      }
    }
    out.flush();
  }

  @Override
  public void notice(String message) {
    message.lines().map(TerminalText::safe).forEach(err::println);
  }

  @Override
  public void restarting(Throwable failure) {
    if (job.isWatching() && !Exit.isShuttingDown()) {
      err.println("Trying again after: " + Sheetberg.cause(failure));
    }
  }

  /** Sums up a run that has reached its end, and returns the exit status. */
  synchronized int finish() {
    closeBar();
    LandingCheck landing = LandingCheck.of(job);
    if (landing.files() == 0) {
      out.println("There are no files in " + areas() + ".");
    } else if (decided.isEmpty()) {
      out.println(
          "Nothing is new or changed among " + TerminalText.count(landing.files(), "file") + ".");
    } else {
      summary();
    }
    OverviewText.attention(landing.needingAttention(), out);
    out.flush();
    return landing.needingAttention().isEmpty() ? Sheetberg.DONE : Sheetberg.FILE_NEEDS_ATTENTION;
  }

  synchronized void stopped() {
    closeBar();
    if (job.isWatching()) {
      out.println(OverviewText.files(watched));
    } else if (!decided.isEmpty()) {
      summary();
    }
    out.flush();
    err.println("Stopped. The next run goes on from here.");
  }

  private void summary() {
    try (Warehouse warehouse = Warehouse.open(job.warehouse())) {
      Config config = Settings.parse(job.configText(), job.configLocation());
      OverviewText.summary(
          RunSummary.of(WarehouseStatus.read(warehouse, config), decided.values()), out);
    }
  }

  private void closeBar() {
    if (bar != null) {
      bar.close();
    }
  }

  private String areas() {
    return TerminalText.safe(
        job.areas().stream().map(ResolvedArea::location).collect(Collectors.joining(", ")));
  }
}
