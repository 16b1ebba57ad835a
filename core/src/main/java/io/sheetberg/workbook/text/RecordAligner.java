package io.sheetberg.workbook.text;

import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import io.sheetberg.workbook.UnreadableFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands on a text file's lines, and marks those whose fields do not line up with their table as
 * {@linkplain Row#fault malformed}. Lines like the ones before them pass at once. At the start,
 * after a blank line and at any other line, a block of lines is held back until it shows whether a
 * new table begins.
 */
final class RecordAligner {
  private static final int MOST_LINES = 200;
  private static final int MOST_CHARACTERS = 1 << 20;

  /** A shorter block above a table may be labelled values, which need not line up. */
  private static final int SURELY_A_TABLE = 10;

  private static final String BROKEN =
      "it is part of a record that a line break has cut. Put quotes around the value that"
          + " holds the line break.";

  private final char separator;
  private final Consumer<Row> rows;
  private final List<TextLine> block = new ArrayList<>();
  private int characters;
  private @Nullable LineShape table;
  private boolean startsAfterGap = true;
  private boolean hasAdjacentLines;
  private boolean wasSplit;
  private boolean isFirst = true;

  RecordAligner(char separator, Consumer<Row> rows) {
    this.separator = separator;
    this.rows = rows;
  }

  void add(TextLine line) {
    if (line.isBlank()) {
      // A blank line under a title or a header, or after every record, ends nothing.
      if (hasAdjacentLines) {
        flush(false);
      }
      startsAfterGap |= block.isEmpty();
      wasSplit = false;
    } else if (block.isEmpty() && !startsAfterGap && table != null && table.isRegular(line)) {
      rows.accept(line.row());
    } else {
      hold(line);
    }
  }

  void finish() {
    flush(true);
  }

  private void hold(TextLine line) {
    block.add(line);
    hasAdjacentLines |= wasSplit && line.fields() > 1;
    wasSplit = line.fields() > 1;
    for (int cell = 0; cell < line.row().size(); cell++) {
      characters += Long.BYTES + line.row().text(cell).length();
    }
    boolean isFull =
        block.size() >= MOST_LINES || (characters > MOST_CHARACTERS && block.size() > 2);
    // The other half of a broken record may be the next line.
    boolean mayGoOn =
        block.size() <= MOST_LINES
            && block.size() > 1
            && line.fields() < block.get(block.size() - 2).fields();
    if (isFull && !mayGoOn) {
      flush(false);
    }
  }

  private void flush(boolean isEnd) {
    int start = 0;
    int fieldsBefore = table == null || startsAfterGap ? 0 : table.usualFields();
    for (int at = 0; at < block.size(); at++) {
      if (fieldsBefore > 0 && TableStarts.startsTable(block, at, fieldsBefore)) {
        judge(block.subList(start, at), false);
        start = at;
        startsAfterGap = true;
      }
      fieldsBefore = block.get(at).fields() > 1 ? block.get(at).fields() : fieldsBefore;
    }
    judge(block.subList(start, block.size()), isEnd);
    block.clear();
    characters = 0;
    hasAdjacentLines = wasSplit = startsAfterGap = false;
  }

  /** Hands on lines that hold one table at most, or that go on with the table before them. */
  private void judge(List<TextLine> lines, boolean isEnd) {
    int usual = TableStarts.usualFields(lines);
    int firstRecord =
        usual == 0 || (table != null && !startsAfterGap) ? 0 : findTable(lines, usual, isEnd);
    isFirst &= usual == 0;
    lines.subList(0, firstRecord).forEach(this::pass);
    LineShape shape = table;
    for (int at = firstRecord; at < lines.size(); at++) {
      TextLine line = lines.get(at);
      int pieces = shape == null ? 0 : shape.pieces(lines, at);
      if (shape == null) {
        pass(line);
      } else if (pieces > 0) {
        lines.subList(at, at + pieces).forEach(piece -> reject(piece, BROKEN));
        at += pieces - 1;
      } else if (at + 1 < lines.size() && shape.isRestOfLastField(line, lines.get(at + 1))) {
        reject(line, BROKEN);
      } else if (at == firstRecord && line.isRule()) {
        // In one cell, layout takes it for the ornament that it is.
        rows.accept(new RowBuilder().text(1, line.text(separator)).build(line.row().rowNumber()));
      } else {
        String fault = shape.fault(line);
        if (fault == null) {
          rows.accept(line.row());
        } else {
          reject(line, fault);
        }
      }
    }
  }

  /** Sets the {@link #table} that the lines belong to, and gives the index of its first record. */
  private int findTable(List<TextLine> lines, int usual, boolean isEnd) {
    int first = 0;
    while (lines.get(first).fields() != usual) {
      first++;
    }
    LineShape before = table;
    int header = TableStarts.isHeader(lines, first) ? first : -1;
    if (header < 0 && (before == null || usual != before.usualFields())) {
      header = TableStarts.above(lines, first);
    }
    if (header < 0 && before != null && lines.stream().anyMatch(before::isRegular)) {
      return 0;
    }
    header = header < 0 ? first : header;
    List<TextLine> records = lines.subList(header + 1, lines.size());
    if (TableStarts.lacksRowNames(lines.get(header), records, separator)) {
      lines.set(header, TableStarts.withRowNames(lines.get(header)));
    }
    // An upper row of the header may reach further than the lowest.
    int columns = lines.get(header).fields();
    for (TextLine upper : lines.subList(0, header)) {
      columns = upper.isProse() ? columns : Math.max(columns, upper.fields());
    }
    LineShape shape = new LineShape(columns, usual, records);
    boolean isTable =
        records.size() >= SURELY_A_TABLE
            || (isEnd && isFirst)
            || (shape.isTyped() && records.size() > 1 && (isEnd || shape.columns() > 2));
    table = isTable ? shape : null;
    return isTable ? header + 1 : 0;
  }

  /** A title, a header or a line outside any table. */
  private void pass(TextLine line) {
    if (line.quoting() == TextLine.Quoting.UNCLOSED && table == null) {
      throw new UnreadableFileException(
          "Cell "
              + line.openQuote()
              + " opens a quote (\") that is not properly closed, so the rows cannot be told"
              + " apart. Close or remove it, and double each quote inside a quoted field.");
    }
    rows.accept(line.row());
  }

  private void reject(TextLine line, String fault) {
    rows.accept(RowBuilder.malformed(line.row().rowNumber(), line.text(separator), fault));
  }
}
