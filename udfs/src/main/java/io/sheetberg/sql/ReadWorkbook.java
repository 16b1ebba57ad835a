package io.sheetberg.sql;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.conform.plan.FilePlan;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.container.Container;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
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

  private record Setup(@Nullable String yaml, Config config, FlinkLandingAreas areas) {}

  /** There is no warehouse here, and a key made up in each task would give a value many hashes. */
  private static final Secrets SECRETS =
      new Secrets() {
        @Override
        public @Nullable String secret(String id) {
          return null;
        }

        @Override
        public String ownHashKey() {
          throw new UnreadableFileException("In SQL, `sensitive: hash` needs `hash_key_env`.");
        }
      };

  private transient @Nullable Setup setup;

  public void eval(@Nullable String location) throws IOException {
    eval(location, null);
  }

  public void eval(@Nullable String location, @Nullable String yaml) throws IOException {
    if (location == null) {
      return;
    }
    Setup current = setup(yaml);
    Path path = new Path(location);
    java.nio.file.Path copy = Files.createTempFile("sheetberg", null);
    try (InputStream bytes = path.getFileSystem().open(path)) {
      Files.copy(bytes, copy, StandardCopyOption.REPLACE_EXISTING);
      Delivery whole = current.areas().delivery(path, copy);
      Container.forEachFile(
          whole,
          file -> read(current.config(), whole, file),
          (file, reason) -> refuse("failed", whole, file, reason));
    } finally {
      Files.delete(copy);
    }
  }

  /** An emitted row cannot be taken back, so the whole file is planned before any is emitted. */
  private void read(Config config, Delivery whole, Delivery delivery) {
    FileConformer conformer = new FileConformer(config, SECRETS, Runnable::run);
    FilePlan plan = conformer.plan(delivery, KnownColumns.NONE, sheet -> SheetSink.NONE);
    String held = plan.result().held();
    if (held != null) {
      refuse("held", whole, delivery.sourceFile(), held);
    } else {
      conformer.execute(plan, sheet -> new RowSink(sheet, this::collect));
    }
  }

  /** The reason names the file only if it is a member of the one that was asked for. */
  private void refuse(String status, Delivery whole, String file, String reason) {
    collect(
        RowSink.ofFile(status, file.equals(whole.sourceFile()) ? reason : file + ": " + reason));
  }

  private Setup setup(@Nullable String yaml) {
    if (setup == null || !Objects.equals(setup.yaml, yaml)) {
      Config config = yaml == null ? Config.EMPTY : ConfigLoader.parse(yaml, "configuration");
      setup = new Setup(yaml, config, new FlinkLandingAreas(config));
    }
    return setup;
  }
}
