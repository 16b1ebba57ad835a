package io.sheetberg.query;

import com.google.common.io.MoreFiles;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.support.SetupException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/** Writes a query's rows to a file, in the format that its extension names. */
public final class ResultFile {
  /** Tells Excel that the text is UTF-8. */
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private ResultFile() {}

  /** Returns the number of rows. The file appears whole or not at all. */
  public static long write(Settings settings, String sql, Path file) throws IOException {
    Path target = file.toAbsolutePath().normalize();
    String format = MoreFiles.getFileExtension(target).toLowerCase(Locale.ROOT);
    check(settings, target, format);
    Path draft = target.resolveSibling(".sheetberg-" + UUID.randomUUID() + ".tmp");
    try {
      long rows =
          format.equals("parquet")
              ? Query.writeParquet(settings, sql, draft)
              : writeRows(settings, sql, format, draft);
      Files.move(draft, target, StandardCopyOption.REPLACE_EXISTING);
      return rows;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static long writeRows(Settings settings, String sql, String format, Path file)
      throws IOException {
    try (QueryResult result = Query.run(settings, sql)) {
      if (format.equals("xlsx")) {
        return ResultWorkbook.write(result, file);
      }
      try (Writer out = Files.newBufferedWriter(file)) {
        out.write(BYTE_ORDER_MARK);
        return ResultText.csv(result, out);
      }
    }
  }

  private static void check(Settings settings, Path file, String format) {
    if (!Set.of("xlsx", "parquet", "csv").contains(format)) {
      throw new SetupException("--output must end in .xlsx, .parquet or .csv.");
    }
    if (Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling("."))) {
      throw new SetupException(
          "Cannot write " + file + ": name a file in a local folder that exists.");
    }
    if (ResolvedArea.pathOf(file.toString(), settings.knownAreas()).isPresent()) {
      throw new SetupException(
          "%s is in the landing area, where its rows would be loaded again. Name another folder."
              .formatted(file));
    }
  }
}
