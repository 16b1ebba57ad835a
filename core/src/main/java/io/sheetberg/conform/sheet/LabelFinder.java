package io.sheetberg.conform.sheet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import io.sheetberg.conform.binding.ClaimRule;
import io.sheetberg.conform.binding.ContextCell;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.ColumnSource;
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

  /** A label's value, with the label's own place. */
  record LabelHit(int row, int column, ContextCell value) {}

  private final SheetContext context;
  private final HeaderMatcher matcher;
  private final List<ColumnRule> columns;
  private final ListMultimap<String, LabelHit> hits = ArrayListMultimap.create();
  private int blockRows;

  private LabelFinder(SheetContext context, HeaderMatcher matcher) {
    this.context = context;
    this.matcher = matcher;
    this.columns =
        matcher.contract().columns().values().stream()
            .filter(column -> column.source() instanceof ColumnSource.BesideLabel)
            .toList();
  }

  /** By column, from the top. The sheet is read only if its contract has a label. */
  static ListMultimap<String, LabelHit> find(SheetContext context) {
    HeaderMatcher matcher = context.claim().matcher();
    if (matcher == null) {
      return ImmutableListMultimap.of();
    }
    LabelFinder finder = new LabelFinder(context, matcher);
    if (!finder.columns.isEmpty()) {
      context.scan().run(finder);
    }
    return finder.hits;
  }

  @Override
  public void restart() {
    hits.clear();
  }

  @Override
  public void table(TableHead head) {
    TableHeaders headers = new TableHeaders(head, matcher);
    boolean isTaken = ClaimRule.isRecognised(headers) || !headers.expectsAny();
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
    }
  }

  @Override
  public void skipped(Row row, SkipKind kind, String reason) {
    if (kind != SkipKind.REPEATED_HEADER) {
      search(row);
    }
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
      if (value != null) {
        hits.put(column.name(), new LabelHit(row.rowNumber(), row.column(cell), value));
      }
    }
  }

  private static ContextCell inCell(Row row, int cell, String text) {
    return new ContextCell(
        ContextCell.ofText(text).row(), 0, Addresses.cell(row.rowNumber(), row.column(cell)));
  }

  /** Null if the label's own value is blank, so that the next thing in the row is another label. */
  private @Nullable ContextCell beside(Row row, int label) {
    int cell = label + 1;
    while (cell < row.size()
        && (row.isBlank(cell) || row.isMergeCopy(cell) || row.asText(cell).strip().equals(":"))) {
      cell++;
    }
    if (cell == row.size()
        || (row.type(cell) == CellType.TEXT && isLabel(row.text(cell).strip()))) {
      return null;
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
