package io.sheetberg.report;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.UrlEscapers;
import io.sheetberg.archive.Archive;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.report.AuditReader.Fault;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.support.Threads;
import io.sheetberg.terminal.TerminalText;
import io.sheetberg.workbook.TemporaryFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/**
 * Keeps a workbook in the report's folder for the sender of each file with invalid rows or unread
 * cells.
 */
final class SenderCopies {
  static final String MARKED = "senders/";
  static final String LISTED = "lists/";

  /** Bounds the errors that are in memory at once. */
  private static final long ROWS_OF_A_BATCH = 100_000;

  private static final long BYTES_OF_A_WORKER = 400 << 20;

  private final Warehouse warehouse;
  private final Config config;
  private final Secrets secrets;
  private final FileConformer conformer;
  private final Store out;
  private final Map<String, String> keyByPath = new HashMap<>();
  private final List<FileEntry> flawed = new ArrayList<>();

  SenderCopies(Warehouse warehouse, Config config, Secrets secrets, Store out) {
    this.warehouse = warehouse;
    this.config = config;
    this.secrets = secrets;
    this.conformer = new FileConformer(config, secrets, Runnable::run);
    this.out = out;
  }

  /** A path as a key that stays below any folder, on any system. */
  static String confined(String path) {
    return Splitter.on('/')
        .splitToStream(CharMatcher.anyOf("\\\0").replaceFrom(path, '_'))
        .map(part -> CharMatcher.anyOf(". ").matchesAllOf(part) ? "_" + part + "_" : part)
        .collect(Collectors.joining("/"));
  }

  /**
   * A copy from before its file's latest load is removed, since sending it would undo that load. A
   * later one stays, as someone may be mending it.
   */
  void update(List<FileEntry> entries) {
    Map<String, StoredFile> present = new HashMap<>();
    Stream.of(MARKED, LISTED)
        .flatMap(folder -> out.list(folder).stream())
        .forEach(f -> present.put(f.key(), f));
    for (FileEntry entry : entries) {
      for (String key : List.of(markedKey(entry), listKey(entry))) {
        StoredFile copy = present.get(key);
        boolean isWithheld = key.startsWith(MARKED) && withholdsCells(entry);
        if (copy != null && (isWithheld || copy.modifiedAt() < entry.latest().decidedAt())) {
          out.delete(key);
        } else if (copy != null && isFlawed(entry)) {
          keyByPath.put(entry.path(), key);
        }
      }
      if (isFlawed(entry)) {
        flawed.add(entry);
      }
    }
    flawed.sort(Comparator.comparingLong(entry -> -entry.rowsInvalid()));
    writeAll(flawed.stream().filter(entry -> !keyByPath.containsKey(entry.path())).toList());
  }

  int count() {
    return keyByPath.size();
  }

  void draw(Element page) {
    if (flawed.isEmpty()) {
      return;
    }
    Element section =
        Html.section(
            page,
            "For the senders",
            "A marked copy, mended and dropped under the same name, replaces the file. A list says what to mend in the original.");
    Element body = Html.table(section, "list", List.of("file", "invalid rows", "workbook"));
    for (FileEntry entry : flawed.subList(0, Math.min(flawed.size(), Html.MOST_ROWS))) {
      Element row = Html.row(body, entry.path());
      Html.add(row, "td", "figure", TerminalText.number(entry.rowsInvalid()));
      String key = keyByPath.get(entry.path());
      if (key == null) {
        Html.add(
            row,
            "td",
            "",
            "None: its password is not in the configuration, or it reads otherwise now.");
      } else {
        String link =
            Splitter.on('/')
                .splitToStream(key)
                .map(UrlEscapers.urlPathSegmentEscaper()::escape)
                .collect(Collectors.joining("/"));
        // A sender's file may be a web page in disguise, so it is saved and never shown.
        Html.add(
                row.appendElement("td"),
                "a",
                "",
                key.startsWith(MARKED) ? "marked copy" : "list of errors")
            .attr("href", link)
            .attr("download", true);
      }
    }
    Html.rest(section, flawed.size(), Html.MOST_ROWS, " in " + MARKED + " and " + LISTED);
  }

  private static boolean isFlawed(FileEntry entry) {
    return entry.rowsInvalid() > 0 || UnreadCells.areIn(entry);
  }

  private void writeAll(List<FileEntry> due) {
    Runtime runtime = Runtime.getRuntime();
    long workers = Math.min(runtime.availableProcessors(), runtime.maxMemory() / BYTES_OF_A_WORKER);
    ExecutorService pool = Threads.pool("copies", (int) Math.max(1, workers));
    try {
      int start = 0;
      while (start < due.size()) {
        int end = start;
        for (long rows = 0; end < due.size() && rows < ROWS_OF_A_BATCH; end++) {
          rows += Math.min(due.get(end).rowsInvalid(), FaultList.MOST_FAULTS);
        }
        List<FileEntry> batch = due.subList(start, end);
        Map<String, List<Fault>> faults = faults(batch);
        Threads.map(
                pool, batch, entry -> write(entry, faults.getOrDefault(entry.path(), List.of())))
            .forEach(
                written ->
                    written.ifPresent(copy -> keyByPath.put(copy.getKey(), copy.getValue())));
        start = end;
      }
    } finally {
      Threads.stop(pool);
    }
  }

  private Map<String, List<Fault>> faults(List<FileEntry> batch) {
    Map<String, List<Fault>> faults = new HashMap<>();
    batch.forEach(entry -> faults.put(entry.path(), new ArrayList<>()));
    AuditReader audit = new AuditReader(warehouse);
    for (String table :
        batch.stream()
            .flatMap(FileEntry::shownContributions)
            .filter(contribution -> contribution.invalid() > 0)
            .map(TableContribution::table)
            .distinct()
            .toList()) {
      audit.faults(
          table,
          faults.keySet(),
          fault -> {
            List<Fault> own = faults.get(fault.file());
            if (own != null && own.size() < FaultList.MOST_FAULTS) {
              own.add(fault);
            }
          });
    }
    return faults;
  }

  /** The file's path and the key of its workbook; empty if that would give away a locked file. */
  private Optional<Map.Entry<String, String>> write(FileEntry entry, List<Fault> invalid) {
    List<AcceptedVersion> versions = entry.shownVersions();
    AcceptedVersion last = versions.get(versions.size() - 1);
    try (TemporaryFile original = new Archive(warehouse).fetch(last.sha256());
        TemporaryFile copy = TemporaryFile.create()) {
      boolean isLocked = PasswordProtection.isOn(original.path());
      String password =
          isLocked ? secrets.password(config.contractsFor(last.file().routedAs())) : null;
      if (isLocked && password == null) {
        return Optional.empty();
      }
      List<Fault> unread =
          UnreadCells.areIn(entry)
              ? UnreadCells.of(last.file(), original.path(), conformer, warehouse)
              : List.of();
      List<Fault> faults =
          Stream.concat(invalid.stream(), unread.stream())
              .limit(FaultList.MOST_FAULTS)
              .sorted(Comparator.comparing(Fault::sheet).thenComparingInt(Fault::row))
              .toList();
      if (faults.isEmpty()) {
        return Optional.empty();
      }
      // With several versions in play, a mended copy of one could replace another.
      boolean isOnlyVersion = versions.size() == 1 && entry.status() == FileStatus.LOADED;
      boolean isMarked =
          isOnlyVersion
              && !withholdsCells(entry)
              && MarkedCopy.write(original.path(), password, faults, copy.path());
      if (!isMarked) {
        FaultList.write(faults, entry.rowsInvalid(), password, copy.path());
      }
      String key = isMarked ? markedKey(entry) : listKey(entry);
      out.upload(key, copy.path());
      return Optional.of(Map.entry(entry.path(), key));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A marked copy has every cell of the original. */
  private boolean withholdsCells(FileEntry entry) {
    return ArchivedCells.areWithheld(config, entry.latest().file().routedAs());
  }

  private static String markedKey(FileEntry entry) {
    return MARKED + confined(entry.path());
  }

  private static String listKey(FileEntry entry) {
    return LISTED + confined(entry.path()) + ".xlsx";
  }
}
