package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.ledger.digest.ColumnUnit;
import io.sheetberg.ledger.digest.RecordDigest;
import io.sheetberg.ledger.digest.SheetFingerprint;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * What one version of a file gives one table, with its invalid and raw tables.
 *
 * @param partitionBy the columns by which files compete under {@code overwrite_partitions}
 * @param partitions its valid records in each partition; all under {@code ""} without such columns
 * @param lost the partitions in which the table has another file's rows instead
 */
public record TableContribution(
    @JsonProperty("table") String table,
    @JsonProperty("raw") boolean raw,
    @JsonProperty("invalid") long invalid,
    @JsonProperty("partitionBy") List<String> partitionBy,
    @JsonProperty("partitions") Map<String, Long> partitions,
    @JsonProperty("lost") Set<String> lost,
    @JsonProperty("parts") List<SheetFingerprint> sheets,
    @JsonProperty("digests") List<RecordDigest> digests,
    @JsonProperty("units") List<ColumnUnit> units) {

  public TableContribution {
    // Absent from the entries of release 0.1.
    digests = Objects.requireNonNullElse(digests, List.of());
    units = Objects.requireNonNullElse(units, List.of());
  }

  public TableContribution(
      String table,
      boolean raw,
      long invalid,
      List<String> partitionBy,
      Map<String, Long> partitions,
      Set<String> lost,
      List<SheetFingerprint> sheets) {
    this(table, raw, invalid, partitionBy, partitions, lost, sheets, List.of(), List.of());
  }

  /** This contribution with what it is compared with others by. */
  public TableContribution with(List<RecordDigest> records, List<ColumnUnit> measures) {
    return new TableContribution(
        table, raw, invalid, partitionBy, partitions, lost, sheets, records, measures);
  }

  /** Whether release 0.1 loaded it, which kept no digests of its records. */
  public boolean lacksDigests() {
    return digests.isEmpty() && sheets.stream().anyMatch(sheet -> sheet.sketch().size() > 0);
  }

  /** Whether any of its rows are in the tables. */
  public boolean isShown() {
    return lost.isEmpty() || lost.size() < partitions.size();
  }

  /** The partitions in which the table has its rows. */
  public Set<String> shown() {
    Set<String> shown = new TreeSet<>(partitions.keySet());
    shown.removeAll(lost);
    return shown;
  }

  public long valid() {
    return shown().stream().mapToLong(key -> partitions.getOrDefault(key, 0L)).sum();
  }

  public TableContribution losing(Set<String> keys) {
    return partitioned(partitionBy, partitions, keys);
  }

  /** This contribution with none of its rows in the tables. */
  public TableContribution hidden() {
    Map<String, Long> claimed = partitions.isEmpty() ? Map.of("", 0L) : partitions;
    return partitioned(partitionBy, claimed, claimed.keySet());
  }

  public TableContribution partitioned(
      List<String> by, Map<String, Long> counts, Set<String> lostKeys) {
    return new TableContribution(
        table, raw, invalid, by, counts, Set.copyOf(lostKeys), sheets, digests, units);
  }

  TableContribution stored() {
    List<SheetFingerprint> trimmed = sheets.stream().map(SheetFingerprint::stored).toList();
    return new TableContribution(
        table, raw, invalid, partitionBy, partitions, lost, trimmed, digests, units);
  }
}
