package io.sheetberg.draft;

import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sheet's table, as the survey saw it without a contract. Tables on one sheet that have the same
 * headers are one sighting.
 *
 * @param derivedName the table that it would load into
 */
record ObservedTable(
    String file,
    String sheet,
    @Nullable Period period,
    String derivedName,
    List<Integer> headerRows,
    long records,
    List<Column> columns) {

  /** A column without a header has the name that it loads under in place of one. */
  record Column(String header, String key, ValueProfile values) {
    Column(String header, ValueProfile values) {
      this(header, Names.key(Names.column(header)), values);
    }
  }

  ObservedTable withColumns(List<Column> changed) {
    return new ObservedTable(file, sheet, period, derivedName, headerRows, records, changed);
  }

  String place() {
    return sheet.isEmpty() ? file : file + " [" + sheet + "]";
  }

  /** Its period, or failing that its file. */
  String label() {
    return period == null ? file : period.toString();
  }
}
