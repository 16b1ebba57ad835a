package io.sheetberg.keyed;

import io.sheetberg.contract.FeedRules;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.rows.Utf8;
import io.sheetberg.lake.schema.Lineage;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Turns each key's records, newest first, into its versions. Records that follow each other with
 * the same values are one version, which keeps the lineage of the oldest.
 */
final class HistoryRows implements KeySorter.Listener {
  private final KeyDefinition definition;
  private final Editions editions;
  private final Consumer<RowData> history;
  private final List<RowData.FieldGetter> columns;
  private final List<RowData.FieldGetter> values;
  private final int validFrom;
  private final int validTo;
  private final GenericRowData written;

  /** The oldest record so far of the version at hand, and when that version ends. */
  private @Nullable RankedRow version;

  private @Nullable String end;

  HistoryRows(
      KeyDefinition definition, Editions editions, Schema schema, Consumer<RowData> history) {
    this.definition = definition;
    this.editions = editions;
    this.history = history;
    List<String> names = schema.columns().stream().map(NestedField::name).toList();
    this.validFrom = names.indexOf(FeedRules.VALID_FROM);
    this.validTo = names.indexOf(FeedRules.VALID_TO);
    this.columns = names.stream().map(name -> TableRows.getter(schema, name)).toList();
    this.values =
        names.subList(0, validFrom).stream()
            .filter(name -> !Lineage.NAMES.contains(name))
            .map(name -> TableRows.getter(schema, name))
            .toList();
    this.written = new GenericRowData(names.size());
  }

  @Override
  public void accept(RankedRow row) {
    if (row.origin() == RankedRow.Origin.TABLE) {
      return;
    }
    if (!row.row().isNullAt(validTo)) {
      history.accept(row.row());
      return;
    }
    RankedRow newer = version;
    int nextRank = newer == null ? editions.last() + 1 : newer.rank();
    boolean isMissingFromNext = definition.isOverwrite() && row.rank() + 1 < nextRank;
    if (newer != null && (isMissingFromNext || !hasSameValues(row, newer))) {
      write(newer);
      end = start(newer);
    }
    if (isMissingFromNext) {
      end = editions.date(row.rank() + 1);
    }
    version = row;
  }

  @Override
  public void endKey() {
    if (version != null) {
      write(version);
    }
    version = null;
    end = null;
  }

  private boolean hasSameValues(RankedRow one, RankedRow other) {
    return values.stream()
        .allMatch(
            value ->
                Objects.equals(value.getFieldOrNull(one.row()), value.getFieldOrNull(other.row())));
  }

  private @Nullable String start(RankedRow row) {
    return row.origin() == RankedRow.Origin.HISTORY
        ? Objects.toString(columns.get(validFrom).getFieldOrNull(row.row()), null)
        : editions.date(row.rank());
  }

  private void write(RankedRow row) {
    for (int column = 0; column < validFrom; column++) {
      written.setField(column, columns.get(column).getFieldOrNull(row.row()));
    }
    written.setField(validFrom, Utf8.of(notAfter(start(row), end)));
    written.setField(validTo, Utf8.of(end));
    history.accept(written);
  }

  /** A file without a period comes before all that have one, however lately it was modified. */
  private @Nullable String notAfter(@Nullable String start, @Nullable String last) {
    return start != null && last != null && editions.isAfter(start, last) ? last : start;
  }
}
