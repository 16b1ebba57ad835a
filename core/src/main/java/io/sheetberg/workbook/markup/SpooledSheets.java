package io.sheetberg.workbook.markup;

import com.google.common.io.Closer;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.FileSheet;
import io.sheetberg.workbook.FileWorkbook;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import java.util.ArrayList;
import java.util.List;

/**
 * The sheets of a workbook that is one XML document. It is parsed once and its rows are put aside,
 * because parsing from the top for each sheet would take time with the square of their number.
 */
final class SpooledSheets {
  private final RowSpool rows;

  /** Each comment is a row of one cell: its author and content, and the length of the author. */
  private final RowSpool comments;

  private final RowBuilder comment = new RowBuilder();
  private final List<Sheet> sheets = new ArrayList<>();
  private List<CellRange> merges = new ArrayList<>();
  private int mergeCount;
  private long nameCharacters;

  SpooledSheets(Closer resources) {
    rows = resources.register(new RowSpool());
    comments = resources.register(new RowSpool());
  }

  /** Adds a row, which stands for {@code count} alike. */
  void add(Row row, int count) {
    if (row.size() > 0 && count > 0) {
      Limits.ROWS.check(row.rowNumber() - 1L + count);
      rows.add(row, count);
    }
  }

  void add(Comment note) {
    String text = note.author() + note.content();
    comment.add(
        note.column(), CellType.TEXT, note.author().length(), text, CellStyle.PLAIN, Formula.NONE);
    comments.add(comment.build(note.row()), 1);
  }

  /** Notes a cell's span, if that is more than the cell. */
  void span(int row, int column, int height, int width) {
    if (height > 1 || width > 1) {
      Limits.MERGES.check(++mergeCount);
      long lastColumn = Math.min(column - 1L + Math.max(1, width), Limits.COLUMNS.maximum());
      merges.add(new CellRange(row, column, row - 1 + Math.max(1, height), (int) lastColumn));
    }
  }

  /** Makes a sheet of all that was added since the last. */
  void endSheet(String name, boolean isHidden) {
    RowSpool.RowRun sheetRows = rows.cut();
    RowSpool.RowRun sheetComments = comments.cut();
    List<CellRange> sheetMerges = List.copyOf(merges);
    merges = new ArrayList<>();
    sheets.add(
        new FileSheet(
            name,
            Sheet.Kind.GRID,
            isHidden,
            receiver -> {
              sheetRows.replay(receiver);
              return sheetMerges;
            },
            receiver -> sheetComments.replay(row -> receiver.accept(comment(row)))));
    Limits.SHEETS.check(sheets.size());
    nameCharacters += name.length();
    Limits.NAMES_LENGTH.check(nameCharacters);
  }

  Workbook workbook(boolean uses1904, Repairs repairs) {
    if (sheets.isEmpty()) {
      throw FaultClassifier.damaged("the workbook has no sheets");
    }
    return new FileWorkbook(sheets, uses1904, repairs::list, () -> {});
  }

  private static Comment comment(Row row) {
    int split = (int) row.number(0);
    return new Comment(
        row.rowNumber(),
        row.column(0),
        row.text(0).substring(0, split),
        row.text(0).substring(split));
  }
}
