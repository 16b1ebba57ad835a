package io.sheetberg.health;

import static java.util.stream.Collectors.groupingBy;

import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Counts of files and rows over ledger entries. Only held and failed entries stay in memory. */
public final class Overview {
  private final Map<FileStatus, Integer> files = new EnumMap<>(FileStatus.class);
  private final Map<String, TableOverview> tables = new TreeMap<>();
  private final Map<String, FileEntry> needingAttention = new TreeMap<>();
  private long rowsSkipped;

  public static Overview of(Collection<FileEntry> entries) {
    Overview overview = new Overview();
    entries.forEach(overview::add);
    return overview;
  }

  /** Counts an entry. The caller must not pass the same path twice. */
  void add(FileEntry entry) {
    files.merge(entry.status(), 1, Integer::sum);
    rowsSkipped += entry.rowsSkipped();
    entry
        .shownContributions()
        .collect(groupingBy(TableContribution::table))
        .forEach(
            (table, contributions) ->
                tables.computeIfAbsent(table, TableOverview::new).add(entry.path(), contributions));
    if (entry.status().needsAttention()) {
      needingAttention.put(entry.path(), entry);
    }
  }

  public Map<FileStatus, Integer> files() {
    return files;
  }

  public long rowsSkipped() {
    return rowsSkipped;
  }

  public List<TableOverview> tables() {
    return List.copyOf(tables.values());
  }

  public List<FileEntry> needingAttention() {
    return List.copyOf(needingAttention.values());
  }

  public Optional<TableOverview> table(String name) {
    return Optional.ofNullable(tables.get(name));
  }
}
