package io.sheetberg.keyed;

import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.TableShape;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Gives rows that were written earlier the columns and types that a table is about to have. */
final class RowAdapter {
  private final RowData.FieldGetter[] getters;
  private final GenericRowData adapted;

  /**
   * @param spare how many further fields follow the columns, for the caller to fill
   */
  RowAdapter(Schema from, Schema to, int spare) {
    this.getters =
        to.columns().stream()
            .map(column -> getter(from, column))
            .toArray(RowData.FieldGetter[]::new);
    this.adapted = new GenericRowData(getters.length + spare);
  }

  /** The result is valid until the next call. */
  GenericRowData adapt(RowData row) {
    for (int column = 0; column < getters.length; column++) {
      adapted.setField(column, getters[column].getFieldOrNull(row));
    }
    return adapted;
  }

  private static RowData.FieldGetter getter(Schema from, NestedField wanted) {
    NestedField stored = from.asStruct().field(wanted.name());
    if (stored == null || !TableShape.fits(stored.type(), wanted.type())) {
      return row -> null;
    }
    RowData.FieldGetter getter = TableRows.getter(from, wanted.name());
    if (wanted.type() instanceof Types.DecimalType decimal) {
      return row ->
          getter.getFieldOrNull(row) instanceof DecimalData value ? widen(value, decimal) : null;
    }
    return getter;
  }

  /** A value is read with the precision of its data file, which may be less than its table's. */
  private static DecimalData widen(DecimalData value, Types.DecimalType type) {
    return value.precision() == type.precision()
        ? value
        : DecimalData.fromBigDecimal(value.toBigDecimal(), type.precision(), type.scale());
  }
}
