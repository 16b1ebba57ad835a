package io.sheetberg.inspect;

import io.sheetberg.conform.Delivery;
import io.sheetberg.conform.FileConformer;
import io.sheetberg.conform.FileResult;
import io.sheetberg.conform.KnownColumns;
import io.sheetberg.conform.Secrets;
import io.sheetberg.contract.Config;
import io.sheetberg.terminal.TerminalText;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;

/**
 * A dry run of one file into an empty warehouse. Each method returns false if the file cannot be
 * read, and has then printed only the reason.
 *
 * <p>{@code shownName} is the file as the user named it, and {@code sourceFile} its path relative
 * to the landing area, which picks the contracts and names the tables.
 */
public final class Inspector {
  private final FileConformer conformer;

  public Inspector(Config config, Secrets secrets) {
    this.conformer = new FileConformer(config, secrets, ForkJoinPool.commonPool());
  }

  /** Prints a line of JSON for each cell. */
  public boolean cells(Path file, String shownName, String sourceFile, PrintWriter out) {
    JsonLines lines = new JsonLines(shownName, out);
    return attempt(
        file,
        () -> {
          try (Workbook workbook = conformer.open(new Delivery(file, sourceFile, false))) {
            // A fault may lie in the last row, and by then the others must not have been printed.
            workbook.sheets().forEach(sheet -> sheet.read(row -> {}));
            lines.cells(workbook);
          }
        },
        lines::error);
  }

  /** Prints one line of JSON with the tables of each sheet. */
  public boolean json(Path file, String shownName, String sourceFile, PrintWriter out) {
    JsonLines lines = new JsonLines(shownName, out);
    return attempt(file, () -> lines.tables(dryRun(file, sourceFile)), lines::error);
  }

  /** Draws each sheet with the role of its rows, and shows what would be loaded. */
  public boolean draw(Path file, String shownName, String sourceFile, PrintWriter out) {
    return attempt(
        file,
        () -> new Drawing(out).file(shownName, dryRun(file, sourceFile)),
        reason -> out.println(TerminalText.safe(shownName + " cannot be read. " + reason)));
  }

  private DryRun dryRun(Path file, String sourceFile) {
    List<SheetPreview> kept = new ArrayList<>();
    FileResult result =
        conformer.conform(
            new Delivery(file, sourceFile, false),
            KnownColumns.NONE,
            sheet -> new SheetPreview(sheet, kept::add));
    return DryRun.of(result, kept);
  }

  private static boolean attempt(Path file, Runnable print, Consumer<String> refuse) {
    if (!Files.isRegularFile(file)) {
      refuse.accept(Files.isDirectory(file) ? "It is a folder." : "There is no such file.");
      return false;
    }
    try {
      print.run();
      return true;
    } catch (UnreadableFileException | UncheckedIOException e) {
      refuse.accept(String.valueOf(e.getMessage()));
      return false;
    }
  }
}
