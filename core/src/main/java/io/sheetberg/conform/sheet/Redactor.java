package io.sheetberg.conform.sheet;

import io.sheetberg.conform.binding.HeaderBinding;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.TableHead;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Row;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Keeps sensitive and left-out cells out of what a sheet gives beside its records: skipped rows,
 * comments and layout's messages.
 */
final class Redactor {
  private final boolean isOn;
  private final BitSet withheld = new BitSet();
  private final BitSet shown = new BitSet();
  private final BitSet sensitive = new BitSet();
  private boolean withholdsSurroundings;
  private boolean withholdsSections;
  private int firstRow = Integer.MAX_VALUE;

  /** {@code contracts} are those of the sheet's file. */
  Redactor(List<Contract> contracts) {
    this.isOn = contracts.stream().anyMatch(Contract::withholdsCells);
    this.withholdsSurroundings =
        contracts.stream()
            .flatMap(contract -> contract.columns().values().stream())
            .anyMatch(column -> column.sensitive() != null && column.source() != null);
  }

  /** Notes a table. One that no contract claims has no binding, and all its cells are withheld. */
  void add(TableHead head, @Nullable HeaderBinding binding) {
    if (isOn) {
      firstRow = Math.min(firstRow, head.headerRows().isEmpty() ? 0 : head.headerRows().get(0));
      for (TableHead.Column column : head.columns()) {
        int number = column.number();
        (binding == null || binding.withholds(number) ? withheld : shown).set(number);
        sensitive.set(number, binding != null && binding.isSensitive(number));
      }
      // A form's columns are not the sheet's.
      withholdsSurroundings |= !head.form().isEmpty();
      withholdsSections = sensitive.get(head.firstColumn());
    }
  }

  /** A record's sections, or none if they may be records that have only a sensitive cell. */
  List<String> sections(List<String> labels) {
    return withholdsSections ? List.of() : labels;
  }

  /** Notes a row that labels a section. */
  void addSection(Row row) {
    withholdsSections |= row.size() > 0 && sensitive.get(row.column(0));
  }

  /** A skipped row as {@code ingest_skipped} keeps it. */
  String content(Row row) {
    if (!isOn) {
      return CellDisplay.content(row);
    }
    StringJoiner content = new StringJoiner(CellDisplay.SEPARATOR);
    for (int cell = 0; cell < row.size(); cell++) {
      boolean isShown = row.fault() == null && shows(row.rowNumber(), row.column(cell));
      content.add(isShown ? CellDisplay.asSent(row, cell) : Messages.WITHHELD);
    }
    return content.toString();
  }

  boolean shows(Comment comment) {
    return shows(comment.row(), comment.column());
  }

  /** A message of layout's, which may quote any cell. */
  String message(String message) {
    return withheld.isEmpty() ? message : Messages.withoutQuotes(message);
  }

  private boolean shows(int row, int column) {
    return !withholdsSurroundings
        && (!isOn || row <= firstRow || (shown.get(column) && !withheld.get(column)));
  }
}
