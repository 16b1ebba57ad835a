package io.sheetberg.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Draws a feed of monthly files, and sends, corrects, copies, moves and retracts them in any order.
 * Its model of the table knows each record by its id, and shares no code with the job.
 */
public final class FeedSender {
  private static final int MONTHS = 5;

  /** Which records a month's file has. */
  public enum Kind {
    /** The month's own. */
    MONTHLY,
    /** The year's so far. */
    CUMULATIVE,
    /** The month's own, and the last ten days of the month before. */
    OVERLAPPING,
    /** Those that are unsettled at the month's end. */
    SNAPSHOTS
  }

  private record Invoice(String id, LocalDate day, int settledIn) {}

  private final Site site;
  private final Random random;
  private final Kind kind;
  private final String table;
  private final List<Invoice> invoices = new ArrayList<>();
  private final Map<String, Integer> amounts = new TreeMap<>();

  /** The paths of each month's file and its copies, without those that are retracted. */
  private final SortedMap<Integer, List<String>> delivered = new TreeMap<>();

  private final Set<String> retracted = new HashSet<>();

  public FeedSender(Site site, Random random, Kind kind) {
    this.site = site;
    this.random = random;
    this.kind = kind;
    this.table = "feed_" + (char) ('a' + kind.ordinal());
    for (int month = 1; month <= MONTHS; month++) {
      for (int n = 0, count = 12 + random.nextInt(150); n < count; n++) {
        LocalDate day = LocalDate.of(2025, month, n == 0 ? 1 : 1 + random.nextInt(28));
        int settledIn = n == 0 ? MONTHS + 1 : month + 1 + n % 3;
        invoices.add(new Invoice("N" + month + "x" + n, day, settledIn));
      }
    }
    invoices.sort(Comparator.comparing(Invoice::day));
    invoices.forEach(invoice -> amounts.put(invoice.id(), 1000 + random.nextInt(900_000)));
  }

  /** Does one thing to the feed, and returns the paths that it has written, in any order. */
  public List<String> act(Consumer<String> retract) {
    int month = 1 + random.nextInt(MONTHS);
    List<String> paths = delivered.get(month);
    if (paths == null) {
      delivered.put(month, new ArrayList<>());
      return send(month, unused(name(month)));
    }
    String path = paths.get(random.nextInt(paths.size()));
    switch (random.nextInt(6)) {
      case 0 -> {
        retract.accept(path);
        retracted.add(path);
        paths.remove(path);
        delivered.remove(month, List.of());
        return List.of();
      }
      case 1 -> {
        return send(month, unused(path));
      }
      case 2, 3 -> {
        return paths.size() == 1 ? move(month, path) : correct(month);
      }
      default -> {
        return correct(month);
      }
    }
  }

  public void assertTableMatches() {
    List<String> expected = new ArrayList<>();
    Set<String> counted = new HashSet<>();
    for (int month : delivered.keySet()) {
      for (Invoice invoice : invoicesOf(month)) {
        if (counted.add(invoice.id()) || kind == Kind.SNAPSHOTS) {
          double amount = amounts.get(invoice.id());
          expected.add(YearMonth.of(2025, month) + "|" + invoice.id() + "|" + amount);
        }
      }
    }
    Collections.sort(expected);
    List<String> paths = delivered.values().stream().flatMap(List::stream).toList();
    assertThat(site.rows("ingest_files", "source_file", "status", "reason"))
        .filteredOn(row -> row.startsWith(table) && !row.matches(".*\\|(moved|retracted)\\|.*"))
        .allMatch(row -> row.matches(".*\\|(loaded|duplicate)\\|.*"))
        .map(row -> row.substring(0, row.indexOf('|')))
        .containsExactlyInAnyOrderElementsOf(paths);
    assertThat(site.rows(table, "source_period", "invoice", "amount"))
        .as("%s %s", kind, delivered)
        .isEqualTo(expected);
    assertThat(site.rows(table, "source_file")).allMatch(paths::contains);
    for (String audit : List.of("ingest_files", "ingest_sheets")) {
      assertThat(
              site.rows(audit, "source_file", "rows_valid").stream()
                  .filter(row -> row.startsWith(table))
                  .mapToInt(row -> Integer.parseInt(row.substring(row.indexOf('|') + 1)))
                  .sum())
          .as(audit)
          .isEqualTo(expected.size());
    }
  }

  /** Changes one record, and sends every file that has it again. */
  private List<String> correct(int month) {
    List<Invoice> own = invoicesOf(month);
    Invoice changed = own.get(random.nextInt(own.size()));
    amounts.merge(changed.id(), 1, Integer::sum);
    List<String> written = new ArrayList<>();
    delivered.forEach(
        (other, paths) -> {
          if (invoicesOf(other).contains(changed)) {
            paths.forEach(path -> site.drop(path, content(other)));
            written.addAll(paths);
          }
        });
    Collections.shuffle(written, random);
    return written;
  }

  /** Files it away, takes it back, or spells its month another way. */
  private List<String> move(int month, String path) {
    String name = path.substring(path.lastIndexOf('/'));
    String spelt = Month.of(month).name().toLowerCase(Locale.ROOT);
    String target =
        switch (random.nextInt(3)) {
          case 0 -> table + "/archive" + name;
          case 1 -> table + name;
          default -> table + "/" + spelt + " 2025.csv";
        };
    if (target.equals(path) || retracted.contains(target)) {
      return correct(month);
    }
    site.delete(path);
    delivered.get(month).remove(path);
    return send(month, target);
  }

  private List<String> send(int month, String path) {
    delivered.get(month).add(path);
    site.drop(path, content(month));
    return List.of(path);
  }

  /** The path, or that of a copy of it, whichever is still free. */
  private String unused(String path) {
    String stem = path.replaceFirst("( \\(\\d+\\))?\\.csv$", "");
    String free = path;
    for (int copy = 1; isTaken(free); copy++) {
      free = stem + " (" + copy + ").csv";
    }
    return free;
  }

  /** A retracted file stays out in another folder too, so its name is not used again. */
  private boolean isTaken(String path) {
    String name = path.substring(path.lastIndexOf('/'));
    return retracted.stream().anyMatch(other -> other.endsWith(name))
        || delivered.values().stream().anyMatch(paths -> paths.contains(path));
  }

  private String name(int month) {
    return table + "/" + YearMonth.of(2025, month) + ".csv";
  }

  private String content(int month) {
    return invoicesOf(month).stream()
        .map(invoice -> invoice.id() + "," + invoice.day() + "," + amounts.get(invoice.id()))
        .collect(Collectors.joining("\n", "Invoice,Date,Amount\n", "\n"));
  }

  private List<Invoice> invoicesOf(int month) {
    LocalDate start = LocalDate.of(2025, month, 1);
    return invoices.stream()
        .filter(invoice -> invoice.day().getMonthValue() <= month)
        .filter(
            invoice ->
                switch (kind) {
                  case MONTHLY -> !invoice.day().isBefore(start);
                  case CUMULATIVE -> true;
                  case OVERLAPPING -> !invoice.day().isBefore(start.minusDays(10));
                  case SNAPSHOTS -> invoice.settledIn() > month;
                })
        .toList();
  }
}
