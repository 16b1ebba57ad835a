package io.sheetberg.conform.sheet;

import io.sheetberg.conform.binding.ClaimRule;
import io.sheetberg.conform.binding.ContextCell;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.conform.sheet.SheetLabels.LabelHit;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.ColumnSource;
import io.sheetberg.layout.LabelledValue;
import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.TableHead;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a contract's labels on a sheet, outside the records of the tables that it takes. It knows
 * which labels are wanted, so it needs no colon or bold type to tell a label from a value.
 */
final class LabelFinder implements LayoutListener {
  private static final Pattern IN_ONE_CELL = Pattern.compile("(?s)([^:]{1,200}):\\s*(\\S.*)");

  /** A block of labels can look like a small table. In a longer one, they are records. */
  private static final int MOST_ROWS_OF_A_BLOCK = 40;

  private final SheetContext context;
  private final HeaderMatcher matcher;
  private final List<ColumnRule> columns;
  private SheetLabels labels = new SheetLabels();
  private boolean isTaken;
  private int blockRows;

  private LabelFinder(SheetContext context, HeaderMatcher matcher) {
    this.context = context;
    this.matcher = matcher;
    this.columns =
        matcher.contract().columns().values().stream()
            .filter(column -> column.source() instanceof ColumnSource.BesideLabel)
            .toList();
  }

  /** The sheet is read only if its contract has a label. */
  static SheetLabels find(SheetContext context, HeaderMatcher matcher) {
    LabelFinder finder = new LabelFinder(context, matcher);
    if (!finder.columns.isEmpty()) {
      context.scan().run(finder);
    }
    return finder.labels;
  }

  @Override
  public void restart() {
    labels = new SheetLabels();
  }

  @Override
  public void table(TableHead head) {
    TableHeaders headers = new TableHeaders(head, matcher);
    isTaken = ClaimRule.isRecognised(headers) || !headers.expectsAny();
    labels.addTable(head, isTaken);
    for (LabelledValue field : head.form()) {
      ColumnRule column = columnFor(field.label());
      if (column != null) {
        Row row = field.row();
        int at = row.column(field.cell());
        labels.add(
            column.name(),
            new LabelHit(
                row.rowNumber(),
                at,
                new ContextCell(row, field.cell(), Addresses.cell(row.rowNumber(), at))));
      }
    }
    blockRows = isTaken ? 0 : MOST_ROWS_OF_A_BLOCK;
    // In a wider table, the header beside a label is another header and no value.
    if (!isTaken && head.columns().size() == 2) {
      head.headerRows().stream()
          .map(context.scan()::row)
          .filter(Objects::nonNull)
          .forEach(this::search);
    }
  }

  @Override
  public void record(TableHead head, Row row, List<String> sections) {
    SharedWork.stopIfInterrupted();
    if (blockRows > 0) {
      blockRows--;
      search(row);
    } else if (isTaken && head.form().isEmpty() && startsWithColonLabel(row)) {
      labels.addLabelRow(row.rowNumber());
      search(row);
    } else if (isTaken) {
      labels.addRecord(row.rowNumber());
    }
  }

  @Override
  public void skipped(Row row, SkipKind kind, String reason) {
    if (kind != SkipKind.REPEATED_HEADER) {
      search(row);
    } else if (isTaken) {
      labels.addRepeatedHeader(row.rowNumber());
    }
  }

  /** Layout takes {@code Entity:} and its value for a record when no gap sets them off. */
  private boolean startsWithColonLabel(Row row) {
    if (row.size() == 0 || row.size() > 2 || row.type(0) != CellType.TEXT) {
      return false;
    }
    int colon = row.text(0).indexOf(':');
    return colon > 0 && columnFor(row.text(0).substring(0, colon)) != null;
  }

  private void search(Row row) {
    for (int cell = 0; cell < row.size(); cell++) {
      if (row.type(cell) != CellType.TEXT) {
        continue;
      }
      Matcher both = IN_ONE_CELL.matcher(row.text(cell).strip());
      ColumnRule column = columnFor(both.matches() ? both.group(1) : row.text(cell));
      if (column == null) {
        continue;
      }
      ContextCell value = both.matches() ? inCell(row, cell, both.group(2)) : beside(row, cell);
      labels.add(column.name(), new LabelHit(row.rowNumber(), row.column(cell), value));
    }
  }

  private static ContextCell inCell(Row row, int cell, String text) {
    return new ContextCell(
        ContextCell.ofText(text).row(), 0, Addresses.cell(row.rowNumber(), row.column(cell)));
  }

  /**
   * Empty if the label's own value is blank, so that the next thing in the row is another label.
   */
  private ContextCell beside(Row row, int label) {
    int cell = label + 1;
    while (cell < row.size()
        && (row.isBlank(cell) || row.isMergeCopy(cell) || row.asText(cell).strip().equals(":"))) {
      cell++;
    }
    if (cell == row.size()
        || (row.type(cell) == CellType.TEXT && isLabel(row.text(cell).strip()))) {
      return ContextCell.EMPTY;
    }
    return new ContextCell(row, cell, Addresses.cell(row.rowNumber(), row.column(cell)));
  }

  private boolean isLabel(String text) {
    Matcher both = IN_ONE_CELL.matcher(text);
    return text.endsWith(":") || columnFor(both.matches() ? both.group(1) : text) != null;
  }

  private @Nullable ColumnRule columnFor(String text) {
    for (ColumnRule column : columns) {
      if (column.source() instanceof ColumnSource.BesideLabel source
          && source.matches(text, context.period())) {
        return column;
      }
    }
    return null;
  }
}
