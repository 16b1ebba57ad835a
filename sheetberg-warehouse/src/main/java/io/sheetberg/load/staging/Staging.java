package io.sheetberg.load.staging;

import io.sheetberg.lake.rows.DataFileWriter;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;

/**
 * Rows on their way into data files. There are three levels: a pass over a sheet, a file and a
 * bundle. Each hands its rows to the next level only once it has succeeded. Rows wait in memory up
 * to a budget, so small files come to share data files, a large sheet gets its own, and a bad
 * file's rows reach no other's.
 */
public final class Staging {
  private static final long BUDGET = 250_000;

  private final TableCache tables;
  private final Map<String, List<Chunk>> waiting = new LinkedHashMap<>();
  private final Map<String, Output> outputs = new HashMap<>();
  private final List<StagedFile> written = new ArrayList<>();
  private long weight;

  private record Output(TableShape shape, DataFileWriter writer) {
    void write(Chunk chunk) {
      chunk.writeTo(writer);
    }
  }

  public Staging(TableCache tables) {
    this.tables = tables;
  }

  /** Writes rows that are in a shape's columns. */
  public static List<StagedFile> write(TableCache tables, TableShape shape, List<RowData> rows) {
    Staging staging = new Staging(tables);
    staging.add(new RowChunk(shape, "", rows, rows.size()));
    return staging.finish();
  }

  void add(Chunk chunk) {
    String table = chunk.shape().table();
    Output output = outputs.get(table);
    if (output != null && !waiting.containsKey(table) && output.shape().covers(chunk.shape())) {
      output.write(chunk);
      return;
    }
    waiting.computeIfAbsent(table, unused -> new ArrayList<>()).add(chunk);
    weight += chunk.weight();
    if (weight > BUDGET) {
      flush(Collections.max(waiting.keySet(), Comparator.comparingLong(this::weight)));
    }
  }

  void absorb(Staging inner) {
    inner.close();
    written.addAll(inner.written);
    inner.waiting.values().forEach(chunks -> chunks.forEach(this::add));
    inner.written.clear();
    inner.waiting.clear();
  }

  /** Finishes the data files that it has begun, and frees their memory. */
  void close() {
    for (String table : List.copyOf(outputs.keySet())) {
      flush(table);
    }
    outputs.values().forEach(output -> written.addAll(output.writer().finish()));
    outputs.clear();
  }

  public List<StagedFile> finish() {
    for (String table : List.copyOf(waiting.keySet())) {
      flush(table);
      close();
    }
    close();
    return List.copyOf(written);
  }

  void abort() {
    waiting.clear();
    weight = 0;
    close();
    tables.warehouse().discard(written);
    written.clear();
  }

  private void flush(String table) {
    weight -= weight(table);
    List<Chunk> chunks = waiting.remove(table);
    if (chunks == null) {
      return;
    }
    Output output = outputs.remove(table);
    TableShape shape = output == null ? chunks.get(0).shape() : output.shape();
    for (Chunk chunk : chunks) {
      shape = shape.union(chunk.shape());
    }
    if (output != null && !output.shape().covers(shape)) {
      written.addAll(output.writer().finish());
      output = null;
    }
    if (output == null) {
      output = new Output(shape, tables.writer(shape));
    }
    outputs.put(table, output);
    chunks.forEach(output::write);
  }

  private long weight(String table) {
    return waiting.getOrDefault(table, List.of()).stream().mapToLong(Chunk::weight).sum();
  }
}
