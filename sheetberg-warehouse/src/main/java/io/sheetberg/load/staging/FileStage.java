package io.sheetberg.load.staging;

import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Target;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.workbook.Comment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;

/**
 * Stages the rows of one file while it is read, and counts its records in each partition that files
 * compete for under {@code overwrite_partitions}.
 */
public final class FileStage implements SheetSink.Factory {
  private static final int CHUNK_WEIGHT = 10_000;

  private final String path;
  private final Config config;
  private final TableCache tables;
  private final Staging staging;
  private final Map<String, Map<String, Long>> partitions = new HashMap<>();

  public FileStage(String path, Config config, TableCache tables) {
    this.path = path;
    this.config = config;
    this.tables = tables;
    this.staging = new Staging(tables);
  }

  @Override
  public SheetSink open(String sheet) {
    return new Pass(sheet);
  }

  public Map<String, Long> partitions(String table) {
    return partitions.getOrDefault(table, Map.of());
  }

  /** Hands the file's rows, and a row for each of its sheets, to its bundle. */
  public void keep(FileResult result, Staging bundle) {
    for (SheetResult sheet : result.sheets()) {
      RowData row = new AuditRows(path, sheet.sheet()).sheet(sheet);
      long weight = 10L * (1 + sheet.statistics().size());
      staging.add(new RowChunk(AuditTables.SHEETS, path, List.of(row), weight));
    }
    bundle.absorb(staging);
  }

  public void discard() {
    staging.abort();
  }

  private final class Pass implements SheetSink {
    private final String sheet;
    private final AuditRows auditRows;
    private final Staging passStaging = new Staging(tables);
    private final IdentityHashMap<Target, TableShape> shapes = new IdentityHashMap<>();
    private final IdentityHashMap<Target, Rows> invalid = new IdentityHashMap<>();
    private final Rows skipped = new Rows(AuditTables.SKIPPED);
    private final Rows comments = new Rows(AuditTables.COMMENTS);
    private final Map<String, Map<String, Long>> counts = new HashMap<>();

    Pass(String sheet) {
      this.sheet = sheet;
      this.auditRows = new AuditRows(path, sheet);
    }

    @Override
    public void records(RecordBatch batch) {
      TableShape shape =
          shapes.computeIfAbsent(batch.target(), target -> RecordTables.shape(target, config));
      BatchChunk chunk = new BatchChunk(shape, path, sheet, batch);
      count(chunk);
      PlatformFault.ifFails(() -> passStaging.add(chunk));
    }

    @Override
    public void invalid(Target target, InvalidRecord record) {
      invalid
          .computeIfAbsent(target, unused -> new Rows(RecordTables.invalidShape(target)))
          .add(
              auditRows.invalid(target, record),
              8 * (record.raw().size() + 5 * record.errors().size()));
    }

    @Override
    public void skipped(int row, String kind, String content) {
      skipped.add(auditRows.skipped(row, kind, content), 10 + content.length() / 8);
    }

    @Override
    public void comment(Comment comment) {
      comments.add(auditRows.comment(comment), 10 + comment.content().length() / 8);
    }

    @Override
    public void keep() {
      invalid.values().forEach(Rows::flush);
      skipped.flush();
      comments.flush();
      PlatformFault.ifFails(() -> staging.absorb(passStaging));
      counts.forEach(
          (table, ofTable) -> {
            Map<String, Long> total = partitions.computeIfAbsent(table, unused -> new TreeMap<>());
            ofTable.forEach((key, count) -> total.merge(key, count, Long::sum));
          });
    }

    @Override
    public void discard() {
      PlatformFault.ifFails(passStaging::abort);
    }

    private void count(BatchChunk chunk) {
      String table = chunk.shape().table();
      List<String> contestedBy = RecordTables.contestedBy(table, config);
      if (!contestedBy.isEmpty()) {
        Schema keyColumns = chunk.shape().schema().select(contestedBy);
        Function<RowData, String> key = RowSelection.partitionKey(keyColumns, contestedBy);
        Map<String, Long> ofTable = counts.computeIfAbsent(table, unused -> new HashMap<>());
        chunk.forEach(keyColumns, row -> ofTable.merge(key.apply(row), 1L, Long::sum));
      }
    }

    /** Gathers single rows into chunks. */
    private final class Rows {
      private final TableShape shape;
      private final List<RowData> rows = new ArrayList<>();
      private long weight;

      Rows(TableShape shape) {
        this.shape = shape;
      }

      void add(RowData row, int rowWeight) {
        rows.add(row);
        weight += rowWeight;
        if (weight > CHUNK_WEIGHT) {
          flush();
        }
      }

      void flush() {
        if (!rows.isEmpty()) {
          Chunk chunk = new RowChunk(shape, path, List.copyOf(rows), weight);
          PlatformFault.ifFails(() -> passStaging.add(chunk));
          rows.clear();
          weight = 0;
        }
      }
    }
  }
}
