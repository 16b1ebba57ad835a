package io.sheetberg.inspect;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.conform.result.FileResult;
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
 * <p>{@code shownName} is the file as the user named it.
 */
public final class Inspector {
  private final FileConformer conformer;

  public Inspector(Config config, Secrets secrets) {
    this.conformer = new FileConformer(config, secrets, ForkJoinPool.commonPool());
  }

  /** Prints a line of JSON for each cell. */
  public boolean cells(Delivery file, String shownName, PrintWriter out) {
    InspectJson lines = new InspectJson(shownName, out);
    return attempt(
        file,
        () -> {
          try (Workbook workbook = conformer.open(file)) {
            // A fault may lie in the last row, and by then the others must not have been printed.
            workbook.sheets().forEach(sheet -> sheet.read(row -> {}));
            lines.cells(workbook);
          }
        },
        lines::error);
  }

  /** Prints one line of JSON with the tables of each sheet. */
  public boolean json(Delivery file, String shownName, PrintWriter out) {
    InspectJson lines = new InspectJson(shownName, out);
    return attempt(file, () -> lines.tables(dryRun(file)), lines::error);
  }

  /** Draws each sheet with the role of its rows, and shows what would be loaded. */
  public boolean draw(Delivery file, String shownName, PrintWriter out) {
    return attempt(
        file,
        () -> new InspectText(out).file(shownName, dryRun(file)),
        reason -> out.println(TerminalText.safe(shownName + " cannot be read. " + reason)));
  }

  private DryRun dryRun(Delivery file) {
    List<SheetPreview> kept = new ArrayList<>();
    FileResult result =
        conformer.conform(file, KnownColumns.NONE, sheet -> new SheetPreview(sheet, kept::add));
    return DryRun.of(result, kept);
  }

  private static boolean attempt(Delivery delivery, Runnable print, Consumer<String> refuse) {
    Path file = delivery.bytes();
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
