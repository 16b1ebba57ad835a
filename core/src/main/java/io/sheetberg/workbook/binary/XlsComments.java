package io.sheetberg.workbook.binary;

import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the comments among an xls sheet's records. */
final class XlsComments {
  private static final int NOTE = 0x1C;
  private static final int SHAPE = 0x5D;
  private static final int SHAPE_TEXT = 0x1B6;
  private static final int NOTE_SHAPE = 0x19;

  private final XlsGlobals globals;
  private final Consumer<Comment> comments;

  /** Since Excel 97 the texts come first, as shapes, and then the notes that place them. */
  private final Map<Integer, String> texts = new HashMap<>();

  private int shape = -1;
  private long characters;

  XlsComments(XlsGlobals globals, Consumer<Comment> comments) {
    this.globals = globals;
    this.comments = comments;
  }

  void read(BiffRecords records, int id) {
    if (globals.version() < XlsGlobals.EXCEL_97) {
      if (id == NOTE) {
        readEarlyNote(records);
      }
    } else if (id == SHAPE && records.data.remaining() >= 8) {
      shape = records.data.getChar(4) == NOTE_SHAPE ? records.data.getChar(6) : -1;
    } else if (id == SHAPE_TEXT && shape >= 0) {
      readText(records);
    } else if (id == NOTE) {
      int row = records.nextShort();
      int column = records.nextShort();
      String text = texts.remove((int) records.data.getChar(6));
      records.data.position(8);
      String author = records.hasMore() ? records.unicodeText(records.nextShort()) : "";
      if (text != null) {
        comments.accept(new Comment(row + 1, column + 1, author, text));
      }
    }
  }

  private void readText(BiffRecords records) {
    int length = records.data.getChar(10);
    if (length > 0 && records.peek() == BiffRecords.CONTINUE) {
      records.next();
      characters += length;
      Limits.ROW_LENGTH.check(characters);
      texts.put(shape, records.unicodeText(length));
    }
  }

  /** A long note goes on in further records, which name no cell. */
  private void readEarlyNote(BiffRecords records) {
    int row = records.nextShort();
    int column = records.nextShort();
    int length = records.nextShort();
    int left = length - records.data.remaining();
    StringBuilder text = new StringBuilder(globals.text(records, length));
    while (left > 0 && records.peek() == NOTE) {
      records.next();
      records.data.position(6);
      left -= records.data.remaining();
      text.append(globals.text(records, records.data.remaining()));
    }
    comments.accept(new Comment(row + 1, column + 1, "", text.toString()));
  }
}
