package io.sheetberg.conform.result;

import io.sheetberg.layout.LabelledValue;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Row;
import java.util.List;

/**
 * Takes the rows of one pass over one sheet, from one thread at a time. Exactly one of {@link
 * #keep} and {@link #discard} ends it; even kept rows count only if the whole file then loads.
 */
public interface SheetSink {
  /** Keeps nothing. */
  SheetSink NONE =
      new SheetSink() {
        @Override
        public void records(RecordBatch batch) {}

        @Override
        public void invalid(Target target, InvalidRecord record) {}

        @Override
        public void keep() {}
      };

  /** Valid records, or the records of a raw table. */
  void records(RecordBatch batch);

  void invalid(Target target, InvalidRecord record);

  /** For a dry run: why each cell that a valid record has in {@code source_unread} did not fit. */
  default void unread(Target target, int row, List<InvalidRecord.Violation> cells) {}

  /** A row that is no record; {@code kind} is as {@code ingest_skipped} spells it. */
  default void skipped(int row, String kind, String content) {}

  default void comment(Comment comment) {}

  /** For a dry run: a row below or above a header, with the role that layout gave it and why. */
  default void seen(Row row, String role, String reason) {}

  /** For a dry run: each of the sheet's tables, once the pass has ended. */
  default void outline(TableOutline table) {}

  /** For a dry run: the labelled values around the tables, once the pass has ended. */
  default void labelled(List<LabelledValue> values) {}

  /**
   * The pass was right. Kept passes are ended in sheet order, on the thread that reads the file.
   */
  void keep();

  /** The pass was wrong or did not finish. */
  default void discard() {}

  /** Opens a sink for each pass. Sheets may be read on several threads at once. */
  @FunctionalInterface
  interface Factory {
    SheetSink open(String sheet);
  }
}
