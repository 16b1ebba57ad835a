package io.sheetberg.inspect;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.contract.Config;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiConsumer;

/**
 * Reads files as {@code ingest} would, and loads nothing. Both methods throw {@link
 * UnreadableFileException} for a file that cannot be read.
 */
public final class Inspector {
  private final FileConformer conformer;

  public Inspector(Config config, Secrets secrets) {
    this.conformer = new FileConformer(config, secrets, ForkJoinPool.commonPool());
  }

  public Inspection inspect(Delivery file) {

    List<SheetPreview> kept = new ArrayList<>();
    FileResult result =
        conformer.conform(file, KnownColumns.NONE, sheet -> new SheetPreview(sheet, kept::add));
    return new Inspection(result, kept);
  }

  /** Hands over each row with its sheet's name; none, if any part of the file cannot be read. */
  public void rows(Delivery file, BiConsumer<String, Row> rows) {

    try (Workbook workbook = conformer.open(file)) {
      // The first reading only looks for faults, which may lie in the last row.
      workbook.sheets().forEach(sheet -> sheet.read(row -> {}));
      for (Sheet sheet : workbook.sheets()) {
        sheet.read(row -> rows.accept(sheet.name(), row));
      }
    }
  }
}
