package io.sheetberg.status;

import static io.sheetberg.terminal.TerminalText.count;
import static io.sheetberg.terminal.TerminalText.number;
import static io.sheetberg.terminal.TerminalText.safe;

import io.sheetberg.health.Caution;
import io.sheetberg.health.Overview;
import io.sheetberg.health.TableOverview;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.terminal.AlignedTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An {@link Overview} for people. */
public final class OverviewText {
  private static final int MOST_IN_A_SUMMARY = 5;
  private static final int MOST_IN_STATUS = 20;

  private OverviewText() {}

  /** What became of one file, in a line. */
  public static String line(FileEntry entry) {
    String detail = entry.verdict().reason();
    if (detail == null) {
      String tables =
          entry
              .shownContributions()
              .map(TableContribution::table)
              .distinct()
              .collect(Collectors.joining(", "));
      detail =
          tables.isEmpty()
              ? "no table"
              : count(entry.rowsValid(), "row")
                  + " into "
                  + tables
                  + ", "
                  + number(entry.rowsInvalid())
                  + " invalid";
    }
    return safe(entry.status() + " " + entry.path() + ": " + detail);
  }

  /** How many files have each status. */
  public static String files(Map<FileStatus, Integer> counts) {
    String files =
        counts.entrySet().stream()
            .map(status -> number(status.getValue()) + " " + status.getKey())
            .collect(Collectors.joining(", "));
    return "Files: " + (files.isEmpty() ? "none" : files) + ".";
  }

  /** The changed files by status, their tables, and what a reader of those tables should know. */
  public static void summary(RunSummary summary, PrintWriter out) {
    counts(summary.changed(), summary.tables(), out);
    cautions(summary.cautions(), MOST_IN_A_SUMMARY, out);
  }

  public static void status(WarehouseStatus status, PrintWriter out) {
    counts(status.overview(), status.overview().tables(), out);
    cautions(status.cautions(), MOST_IN_STATUS, out);
    attention(status.overview().needingAttention(), out);
  }

  private static void counts(Overview files, List<TableOverview> tables, PrintWriter out) {
    out.println(
        files(files.files())
            + " Titles, totals and other rows skipped: "
            + number(files.rowsSkipped())
            + ".");
    if (!tables.isEmpty()) {
      out.println();
      tables(tables).print(out);
    }
  }

  /** Held and failed files are left to {@link #attention}. */
  private static void cautions(List<Caution> cautions, int mostOfAKind, PrintWriter out) {
    Caution.byKind(cautions)
        .forEach(
            (kind, found) -> {
              if (!kind.isWaitingFile()) {
                out.println();
                out.println(kind.heading() + ":");
                found.stream().limit(mostOfAKind).forEach(c -> out.println("  " + safe(c.text())));
                if (found.size() > mostOfAKind) {
                  String more = number(found.size() - mostOfAKind);
                  out.println("  And " + more + " more, in `sheetberg status --json`.");
                }
              }
            });
  }

  /** Each failed or held file, with its fix. */
  public static void attention(List<FileEntry> entries, PrintWriter out) {
    for (FileEntry entry : entries) {
      out.println();
      out.println(line(entry));
      if (!entry.shownVersions().isEmpty()) {
        out.println("  The rows of its earlier version stay.");
      }
    }
  }

  private static AlignedTable tables(List<TableOverview> tables) {
    AlignedTable text = new AlignedTable(List.of("table", "files", "valid", "invalid", "periods"));
    for (TableOverview table : tables) {
      text.add(
          List.of(
              table.name(),
              number(table.files()),
              number(table.rowsValid()),
              number(table.rowsInvalid()),
              table.periodRange()));
    }
    return text;
  }
}
