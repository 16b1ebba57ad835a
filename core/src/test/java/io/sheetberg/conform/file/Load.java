package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.plan.FilePlan;
import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Target;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.Comment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Conforms one file and keeps, as text, all that the kept passes gave. */
final class Load {
  /** Each table's records, with a bar between the values. */
  final Map<String, List<String>> tables = new LinkedHashMap<>();

  final List<InvalidRecord> invalid = new ArrayList<>();
  final List<InvalidRecord.Violation> unread = new ArrayList<>();
  final List<String> skipped = new ArrayList<>();
  final List<Comment> comments = new ArrayList<>();
  final AtomicInteger opened = new AtomicInteger();
  final AtomicInteger ended = new AtomicInteger();
  private final Map<String, ColumnType> known = new HashMap<>();
  private Config config = Config.EMPTY;
  private Executor executor = Runnable::run;
  private Runnable onRecords = () -> {};
  private boolean isByPlan;
  private @Nullable FileResult result;

  static Load plain() {
    return new Load();
  }

  static Load configured(String yaml) {
    Load load = new Load();
    load.config = ConfigLoader.parse(yaml, "sheetberg.yaml");
    return load;
  }

  /** With one contract, for the table {@code t} and every file. */
  static Load contract(String yaml) {
    return configured("tables:\n  t:\n    files: \"**\"\n" + yaml.indent(4));
  }

  Load knowing(String column, ColumnType type) {
    known.put(column, type);
    return this;
  }

  /** Plans the file first, and keeps what executing the plan gives. */
  Load byPlan() {
    isByPlan = true;
    return this;
  }

  Load on(Executor sheets) {
    executor = sheets;
    return this;
  }

  Load onRecords(Runnable action) {
    onRecords = action;
    return this;
  }

  Load csv(String text) {
    return file("data.csv", text.getBytes(StandardCharsets.UTF_8));
  }

  /** A CSV with the columns name and value. */
  Load column(String... values) {
    StringBuilder csv = new StringBuilder("name,value\n");
    for (int row = 0; row < values.length; row++) {
      csv.append("item ").append(row).append(",\"").append(values[row]).append("\"\n");
    }
    return csv(csv.toString());
  }

  Load xlsx(Book book) {
    return file("data.xlsx", book.bytes());
  }

  Load file(String name, byte[] bytes) {
    try {
      Path file = Files.write(Files.createTempFile("conform", null), bytes);
      try {
        FileConformer conformer = new FileConformer(config, Secrets.NONE, executor);
        FilePlan plan =
            conformer.plan(
                new Delivery(file, name, false),
                table -> known,
                sheet -> isByPlan ? SheetSink.NONE : new Sink());
        result = plan.result();
        if (isByPlan) {
          conformer.execute(plan, sheet -> new Sink());
        }
      } finally {
        Files.delete(file);
        assertThat(ended).hasValue(opened.get());
      }
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  FileResult result() {
    return Objects.requireNonNull(result);
  }

  SheetResult sheet() {
    return Iterables.getOnlyElement(result().sheets());
  }

  /** The only table's records. */
  List<String> rows() {
    return Iterables.getOnlyElement(tables.values(), List.of());
  }

  /** The last value of each of them. */
  List<String> values() {
    return rows().stream().map(row -> row.substring(row.lastIndexOf('|') + 1)).toList();
  }

  List<String> columns() {
    return Objects.requireNonNull(sheet().target()).columns().stream()
        .map(column -> column.name() + " " + column.type())
        .toList();
  }

  String lastType() {
    return Iterables.getLast(columns()).replaceFirst(".* ", "");
  }

  /** Each error's cell and rule. */
  List<String> errors() {
    return invalid.stream()
        .flatMap(record -> record.errors().stream())
        .map(error -> error.cell() + " " + error.rule())
        .toList();
  }

  /** Each unread cell's address, text and message. */
  List<String> unreadCells() {
    return unread.stream()
        .map(cell -> cell.cell() + " " + cell.value() + ": " + cell.message())
        .toList();
  }

  String reason() {
    return invalid.get(0).reason();
  }

  List<String> events(String kind) {
    return result().events().stream()
        .filter(event -> event.kind().equals(kind))
        .map(Event::message)
        .toList();
  }

  private final class Sink implements SheetSink {
    private final List<Runnable> staged = new ArrayList<>();

    Sink() {
      opened.incrementAndGet();
    }

    @Override
    public void records(RecordBatch batch) {
      onRecords.run();
      staged.add(() -> add(batch));
    }

    @Override
    public void invalid(Target target, InvalidRecord record) {
      staged.add(() -> invalid.add(record));
    }

    @Override
    public void unread(Target target, int row, List<InvalidRecord.Violation> cells) {
      staged.add(() -> unread.addAll(cells));
    }

    @Override
    public void skipped(int row, String kind, String content) {
      staged.add(() -> skipped.add(row + " " + kind + ": " + content));
    }

    @Override
    public void comment(Comment comment) {
      staged.add(() -> comments.add(comment));
    }

    @Override
    public void keep() {
      ended.incrementAndGet();
      staged.forEach(Runnable::run);
    }

    @Override
    public void discard() {
      ended.incrementAndGet();
    }

    private void add(RecordBatch batch) {
      for (int record = 0; record < batch.size(); record++) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 0; column < batch.vectors().size(); column++) {
          row.add(batch.text(column, record));
        }
        tables.computeIfAbsent(batch.target().table(), t -> new ArrayList<>()).add(row.toString());
      }
    }
  }
}
