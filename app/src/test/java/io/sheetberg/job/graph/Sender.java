package io.sheetberg.job.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.Cluster;
import io.sheetberg.testing.FeedSender;
import io.sheetberg.testing.Site;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Sends, corrects, copies, breaks, deletes and retracts files at random, and keeps its own model of
 * what every table must then hold. The model shares no code with the job.
 */
final class Sender {
  static final String CONFIG = "tables: {prices: {files: 'prices/*', mode: overwrite}}";

  private final Site site;
  private final Random random;
  private final Map<String, Sent> loaded = new TreeMap<>();
  private final Map<String, String> statuses = new TreeMap<>();
  private final Map<String, Integer> sizes = new ConcurrentHashMap<>();
  private final List<String> untouched = new ArrayList<>();
  private final List<FeedSender> feeds;
  private int serial;

  /**
   * One version of a file: its valid rows as {@code batch|item|amount}, and its invalid row
   * numbers.
   */
  private record Sent(String content, List<String> valid, List<Integer> invalid) {}

  Sender(Site site, Random random) {
    this.site = site;
    this.random = random;
    this.feeds =
        Arrays.stream(FeedSender.Kind.values())
            .map(kind -> new FeedSender(site, random, kind))
            .toList();
  }

  /**
   * Changes a few files, none twice, so that the outcome does not depend on what the job saw when.
   */
  void act() {
    actBeforeRetracting(() -> {});
  }

  /** As {@link #act}, for a fault that refuses every retraction until it is mended. */
  void actBeforeRetracting(Runnable mend) {
    List<String> retractions = new ArrayList<>();
    feeds.forEach(feed -> feed.act(retractions::add));
    changeFiles();
    mend.run();
    retractions.forEach(this::retract);
  }

  private void changeFiles() {
    untouched.clear();
    loaded.keySet().stream()
        .filter(path -> statuses.get(path).equals("loaded"))
        .forEach(untouched::add);
    send(newPath());
    for (int actions = random.nextInt(4); actions > 0; actions--) {
      String path = untouched.isEmpty() ? null : untouched.remove(random.nextInt(untouched.size()));
      switch (path == null ? 0 : random.nextInt(8)) {
        case 0, 1 -> send(newPath());
        case 2, 3, 4 -> send(path);
        case 5 -> copy(path);
        case 6 -> {
          site.drop(path, "%PDF-1.7\n" + serial++);
          statuses.put(path, "failed");
        }
        default -> site.delete(path);
      }
    }
  }

  /** Retracts a file that {@link #act} has left alone, as an engineer would while the job runs. */
  void maybeRetract() {
    // A copy would take the place of its original, as the feeds' model shows.
    untouched.removeIf(path -> statuses.containsKey(path.replace(".csv", " - Copy.csv")));
    if (!untouched.isEmpty() && random.nextInt(4) == 0) {
      String path = untouched.remove(random.nextInt(untouched.size()));
      retract(path);
      loaded.remove(path);
      statuses.put(path, "retracted");
    }
  }

  /** A fault may stop the command too, and then the engineer runs it again. */
  private void retract(String path) {
    Cluster.eventually().until(() -> site.run("retract", path).status() == 0);
  }

  /** Every batch that a reader sees in a table is whole, and is the only one of its file. */
  void assertNoPartialFile() {
    for (String table : List.of("sales", "prices")) {
      Map<String, List<String>> batches =
          site.rows(table, "source_file", "batch").stream()
              .collect(Collectors.groupingBy(row -> row.substring(0, row.indexOf('|'))));
      batches.forEach(
          (path, rows) ->
              assertThat(rows)
                  .containsOnly(rows.get(0))
                  .hasSize(sizes.get(rows.get(0).substring(path.length() + 1))));
    }
  }

  void assertTablesMatch() {
    feeds.forEach(FeedSender::assertTableMatches);
    String newestPrices =
        loaded.keySet().stream()
            .filter(path -> path.startsWith("prices/"))
            .max(String::compareTo)
            .orElse("");
    Map<String, Sent> standing = new TreeMap<>(loaded);
    standing.keySet().removeIf(path -> path.startsWith("prices/") && !path.equals(newestPrices));
    List<String> ledger = new ArrayList<>();
    statuses.forEach(
        (path, status) -> {
          Sent sent = standing.getOrDefault(path, new Sent("", List.of(), List.of()));
          String shown =
              status.equals("loaded") && !standing.containsKey(path) ? "superseded" : status;
          ledger.add(path + "|" + shown + "|" + sent.valid().size() + "|" + sent.invalid().size());
        });
    assertThat(ownRows("ingest_files", "source_file", "status", "rows_valid", "rows_invalid"))
        .containsExactlyInAnyOrderElementsOf(ledger);
    for (String table : List.of("sales", "prices")) {
      assertThat(site.rows(table, "source_file", "batch", "item", "amount"))
          .isEqualTo(rows(standing, table, Sent::valid));
      assertThat(site.rows(table + "_invalid", "source_file", "source_row"))
          .isEqualTo(rows(standing, table, Sent::invalid));
    }
    assertThat(ownRows("ingest_sheets", "source_file", "rows_valid"))
        .isEqualTo(rows(standing, "", sent -> List.of(sent.valid().size())));
    assertThat(ownRows("ingest_skipped", "source_file", "kind"))
        .isEqualTo(rows(standing, "", sent -> List.of("title", "total")));
    assertThat(site.rows("ingest_events", "source_file", "kind", "message", "generation"))
        .doesNotHaveDuplicates();
  }

  /** The rows of an audit table, without those of the feeds, which check their own. */
  private List<String> ownRows(String table, String... columns) {
    return site.rows(table, columns).stream().filter(row -> !row.startsWith("feed_")).toList();
  }

  private static List<String> rows(
      Map<String, Sent> files, String folder, Function<Sent, List<?>> rows) {
    return files.entrySet().stream()
        .filter(file -> file.getKey().startsWith(folder))
        .flatMap(file -> rows.apply(file.getValue()).stream().map(row -> file.getKey() + "|" + row))
        .sorted()
        .toList();
  }

  /** Sends a file that is sure to change its table, as one of older prices is not. */
  void sendSales() {
    send(newPath("sales"));
  }

  private String newPath() {
    return newPath(random.nextInt(4) == 0 ? "prices" : "sales");
  }

  private String newPath(String table) {
    String path =
        table
            + "/"
            + table
            + "_"
            + YearMonth.of(1970 + random.nextInt(56), 1 + random.nextInt(12))
            + ".csv";
    return statuses.containsKey(path) ? newPath(table) : path;
  }

  private void send(String path) {
    String batch = "batch " + serial++;
    String extra = random.nextInt(5) == 0 ? ",Note " + (char) ('A' + random.nextInt(8)) : "";
    StringBuilder content = new StringBuilder("Monthly report\n\nBatch,Item,Amount" + extra + "\n");
    List<String> valid = new ArrayList<>();
    List<Integer> invalid = new ArrayList<>();
    long total = 0;
    int size = 20 + random.nextInt(random.nextInt(10) == 0 ? 2000 : 40);
    for (int item = 0; item < size; item++) {
      int amount = 100_000 + random.nextInt(90_000);
      boolean isInvalid = item > 2 && random.nextInt(30) == 0;
      content.append(
          batch
              + ",item "
              + item
              + ","
              + (isInvalid ? "TBC" : amount)
              + (extra.isEmpty() ? "" : ",seen")
              + "\n");
      if (isInvalid) {
        invalid.add(item + 4);
      } else {
        valid.add(batch + "|item " + item + "|" + (double) amount);
        total += amount;
      }
    }
    Sent sent = new Sent(content + "Total,," + total + "\n", valid, invalid);
    sizes.put(batch, valid.size());
    loaded.put(path, sent);
    statuses.put(path, "loaded");
    site.drop(path, sent.content());
  }

  private void copy(String path) {
    if (path.startsWith("sales/")) {
      String copy = path.replace(".csv", " - Copy.csv");
      if (statuses.putIfAbsent(copy, "duplicate") == null) {
        site.drop(copy, loaded.get(path).content());
      }
    }
  }
}
