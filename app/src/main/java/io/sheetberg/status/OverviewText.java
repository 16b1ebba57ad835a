package io.sheetberg.status;

import static io.sheetberg.terminal.TerminalText.count;
import static io.sheetberg.terminal.TerminalText.number;
import static io.sheetberg.terminal.TerminalText.safe;

import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.FileStatus;
import io.sheetberg.ledger.TableContribution;
import io.sheetberg.terminal.TextTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** An {@link Overview} for people. */
public final class OverviewText {
  private static final int MOST_NAMED = 12;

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

  /** The files by status, the tables, and what a reader of their sums should know. */
  public static void summary(Overview overview, PrintWriter out) {
    out.println(
        files(overview.files())
            + " Titles, totals and other rows skipped: "
            + number(overview.rowsSkipped())
            + ".");
    if (!overview.tables().isEmpty()) {
      out.println();
      tables(overview.tables()).print(out);
    }
    overview.tables().forEach(table -> cautions(table, out));
    note(out, "No table was found or wanted in: ", overview.unused(), "");
  }

  public static void status(WarehouseStatus status, PrintWriter out) {
    Overview overview = status.overview();
    summary(overview, out);
    for (TableOverview table : overview.tables()) {
      List<String> missing = table.missingPeriods().stream().map(Object::toString).toList();
      note(out, table.name() + " has no file for: ", missing, "");
    }
    note(
        out,
        "Loaded under an older contract: ",
        status.outdated(),
        " `sheetberg replay` loads them again.");
    attention(overview.needingAttention(), out);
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

  private static TextTable tables(List<TableOverview> tables) {
    TextTable text = new TextTable(List.of("table", "files", "valid", "invalid", "periods"));
    for (TableOverview table : tables) {
      String periods =
          table.periods().size() < 2
              ? table.periods().stream().map(Object::toString).collect(Collectors.joining())
              : table.periods().first() + " to " + table.periods().last();
      text.add(
          List.of(
              table.name(),
              number(table.files()),
              number(table.rowsValid()),
              number(table.rowsInvalid()),
              periods));
    }
    return text;
  }

  private static void cautions(TableOverview table, PrintWriter out) {
    List<String> amounts =
        table.keptOut().entrySet().stream()
            .map(
                amount ->
                    String.format(Locale.ROOT, "%,.2f of %s", amount.getValue(), amount.getKey()))
            .toList();
    note(out, "The rows in " + table.name() + "_invalid keep out: ", amounts, "");
    note(
        out,
        "The sheet's own total disagrees with its rows in: ",
        table.mismatches(),
        " ingest_events has both figures.");
  }

  private static void note(PrintWriter out, String lead, List<String> items, String advice) {
    if (!items.isEmpty()) {
      String named = String.join("; ", items.subList(0, Math.min(MOST_NAMED, items.size())));
      String more =
          items.size() > MOST_NAMED ? " and " + number(items.size() - MOST_NAMED) + " more" : "";
      out.println();
      out.println(safe(lead + named + more + "." + advice));
    }
  }
}
