package io.sheetberg.sql;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.contract.LandingArea;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** {@code read_workbook(location [, configuration])}: a row for each record of a file. */
@FunctionHint(
    output =
        @DataTypeHint(
            "ROW<status STRING, table_name STRING, source_sheet STRING, source_row INT,"
                + " source_period STRING, reason STRING, fields MAP<STRING, STRING>>"))
public final class ReadWorkbook extends TableFunction<Row> {
  private static final long serialVersionUID = 1;

  private record Parsed(String yaml, Config config) {}

  private transient @Nullable Parsed parsed;

  public void eval(@Nullable String location) throws IOException {
    eval(location, null);
  }

  public void eval(@Nullable String location, @Nullable String yaml) throws IOException {
    if (location == null) {
      return;
    }
    Config config = yaml == null ? Config.EMPTY : config(yaml);
    Path path = new Path(location);
    java.nio.file.Path copy = Files.createTempFile("sheetberg", null);
    try (InputStream bytes = path.getFileSystem().open(path)) {
      Files.copy(bytes, copy, StandardCopyOption.REPLACE_EXISTING);
      read(config, new Delivery(copy, sourceFile(path, config), false));
    } catch (UnreadableFileException e) {
      collect(RowSink.ofFile("failed", e.getMessage()));
    } finally {
      Files.delete(copy);
    }
  }

  /**
   * A row cannot be taken back, and a large file does not fit in memory. So a first reading only
   * learns whether the file loads and which passes over its sheets stand; the second emits those.
   */
  private void read(Config config, Delivery delivery) {
    FileConformer conformer = new FileConformer(config, Secrets.NONE, Runnable::run);
    List<RowSink> rehearsal = new ArrayList<>();
    FileResult result =
        conformer.conform(
            delivery,
            KnownColumns.NONE,
            sheet -> {
              rehearsal.add(new RowSink(sheet, null));
              return rehearsal.get(rehearsal.size() - 1);
            });
    if (result.held() != null) {
      collect(RowSink.ofFile("held", result.held()));
      return;
    }
    Iterator<RowSink> passes = rehearsal.iterator();
    conformer.conform(
        delivery,
        KnownColumns.NONE,
        sheet -> new RowSink(sheet, passes.next().wasKept() ? this::collect : null));
  }

  private Config config(String yaml) {
    if (parsed == null || !parsed.yaml.equals(yaml)) {
      parsed = new Parsed(yaml, ConfigLoader.parse(yaml, "configuration"));
    }
    return parsed.config;
  }

  /** The path from a configured landing area on; outside one, the file's name. */
  private static String sourceFile(Path path, Config config) {
    for (LandingArea area : config.landing()) {
      String folder = new Path(area.location()) + "/";
      if (path.toString().startsWith(folder)) {
        String lead = area.name() == null ? "" : area.name() + "/";
        return lead + path.toString().substring(folder.length());
      }
    }
    return path.getName();
  }
}
