package io.sheetberg.contract;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.re2j.Pattern;
import io.sheetberg.values.ContainerPaths;
import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import io.sheetberg.values.Period.Kind;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the configuration says about one table.
 *
 * @param files never empty
 * @param sheets empty if the contract claims sheets by their headers
 * @param captions empty if the contract takes tables whatever stands above them
 * @param headerRows ascending and counted from 1; empty if the header is to be found
 * @param missingValues the texts that mean null in every column; null for the usual placeholders
 * @param columns every column that the contract names, in order, those that a split or an unpivot
 *     fills included
 * @param period whether {@code 2011-12} is a {@code MONTH} or a {@code FISCAL_YEAR}; null if the
 *     names beside it decide
 * @param periodFrom null if the title counts only where it says more than the names
 * @param hashKey the key of {@code sensitive: hash}; if it is not given, the warehouse's own
 * @param maxInvalid the share of invalid records, from 0 to 1, above which a file is held; null for
 *     the default
 * @param totals matches the whole of a label that marks a total, in any case
 * @param records matches the whole of a label that is a record's although it looks like a total's
 * @param fingerprint a hash of the contract, blind to comments and formatting
 */
public record Contract(
    String table,
    List<Glob> files,
    List<Glob> sheets,
    List<Glob> captions,
    List<Integer> headerRows,
    Mode mode,
    Revisions revisions,
    List<String> partitionBy,
    NewColumns newColumns,
    boolean raw,
    List<String> key,
    @Nullable List<String> missingValues,
    Map<String, ColumnRule> columns,
    List<Check> checks,
    @Nullable Check skipWhen,
    List<Split> splits,
    @Nullable Unpivot unpivot,
    @Nullable Kind period,
    @Nullable PeriodFrom periodFrom,
    @Nullable Charset encoding,
    SecretName password,
    SecretName hashKey,
    @Nullable Double maxInvalid,
    StruckRecords struck,
    @Nullable Pattern totals,
    @Nullable Pattern records,
    FeedRules feed,
    String fingerprint) {

  /** What a file's rows replace. */
  public enum Mode {
    APPEND,
    OVERWRITE,
    OVERWRITE_PARTITIONS,
    UPSERT
  }

  /** What happens to a file that looks like another version of a loaded one. */
  public enum Revisions {
    HOLD,
    REPLACE,
    APPEND
  }

  /** Where {@code source_period} comes from. */
  public enum PeriodFrom {
    NAME,
    TITLE
  }

  /** What happens to a header that the contract does not name. */
  public enum NewColumns {
    ADD,
    IGNORE,
    HOLD
  }

  /** Cuts the text under {@code header} at each {@code separator} into several columns. */
  public record Split(String header, String separator, List<String> into) {
    public Split {
      into = ImmutableList.copyOf(into);
    }
  }

  /**
   * Turns each cell under a header that the contract does not name into a record.
   *
   * @param names the columns that take the header's levels, from the top
   * @param value the column that takes the cell
   * @param periods whether the headers are periods, which the one column of {@code names} takes
   */
  public record Unpivot(List<String> names, String value, boolean periods) {
    public Unpivot {

      names = ImmutableList.copyOf(names);
    }
  }

  public Contract {
    files = ImmutableList.copyOf(files);
    sheets = ImmutableList.copyOf(sheets);
    captions = ImmutableList.copyOf(captions);
    headerRows = ImmutableList.copyOf(headerRows);
    partitionBy = ImmutableList.copyOf(partitionBy);
    key = ImmutableList.copyOf(key);
    missingValues = missingValues == null ? null : ImmutableList.copyOf(missingValues);
    columns = ImmutableMap.copyOf(columns);
    checks = ImmutableList.copyOf(checks);
    splits = ImmutableList.copyOf(splits);
  }

  /** Whether a key is followed from file to file, so that files may overlap as they like. */
  public boolean isKeyedAcrossFiles() {
    return mode == Mode.UPSERT || feed.history();
  }

  /**
   * Whether {@code files} matches a path relative to the landing area, with or without its
   * containers.
   */
  public boolean matchesFile(String path) {
    String unpacked = ContainerPaths.withoutContainers(path);
    return files.stream()
        .anyMatch(glob -> glob.matches(path) || (!unpacked.equals(path) && glob.matches(unpacked)));
  }

  /** What the {@code in_path} columns find in a path, by column. */
  public Map<String, String> valuesInPath(String path) {
    Map<String, String> values = new HashMap<>();
    columns.forEach(
        (name, column) -> {
          if (column.source() instanceof ColumnSource.TextSearch search
              && search.text() == ColumnSource.SearchedText.PATH) {
            search.findIn(path).ifPresent(value -> values.put(name, value));
          }
        });
    return values;
  }

  public boolean hasSensitiveColumns() {
    return columns.values().stream().anyMatch(column -> column.sensitive() != null);
  }

  /** Whether its files may have cells that must not be stored or shown anywhere. */
  public boolean withholdsCells() {
    return newColumns == NewColumns.IGNORE || hasSensitiveColumns();
  }

  /** The columns that are read from under a header, and not made by another setting. */
  public List<ColumnRule> headedColumns() {
    return columns.values().stream().filter(column -> !isProduced(column)).toList();
  }

  /** The column that a header fills on a sheet without a period. */
  public @Nullable ColumnRule columnFor(String header) {
    return columnFor(header, null);
  }

  /** The column that a header fills. A name or plain alias goes before an alias with a star. */
  public @Nullable ColumnRule columnFor(String header, @Nullable Period sourcePeriod) {
    String key = Names.key(header);
    String derived = Names.column(header);
    return columns.values().stream()
        .filter(
            column ->
                column.matchesExactly(header, key, derived, sourcePeriod) && !isProduced(column))
        .findFirst()
        .or(
            () ->
                columns.values().stream()
                    .filter(column -> column.hasAlias(header, sourcePeriod) && !isProduced(column))
                    .findFirst())
        .orElse(null);
  }

  private boolean isProduced(ColumnRule column) {
    String name = column.name();
    return column.source() != null
        || splits.stream().anyMatch(split -> split.into().contains(name))
        || (unpivot != null && (unpivot.names().contains(name) || unpivot.value().equals(name)));
  }
}
