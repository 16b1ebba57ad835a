package io.sheetberg.workbook.records;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Makes a row of each Parquet record: a struct's fields are columns, and a list or map is one. */
final class ParquetRows extends RecordMaterializer<Row> {
  private final RowBuilder row = new RowBuilder();
  private final Map<String, Integer> numbering = new HashMap<>();
  private final GroupConverter root;
  private final Row header;
  private int columns;
  private int records;

  ParquetRows(MessageType schema) {
    root = new Struct(schema, "", 1);
    header = row.build(0);
  }

  Row header() {
    return header;
  }

  @Override
  public GroupConverter getRootConverter() {
    return root;
  }

  @Override
  public Row getCurrentRecord() {
    return row.build(++records);
  }

  private final class Struct extends GroupConverter {
    private final List<Converter> fields = new ArrayList<>();

    /** For repeated fields outside any list, which end only when their struct does. */
    private final List<Runnable> endings = new ArrayList<>();

    Struct(GroupType type, String prefix, int depth) {
      Limits.JSON_DEPTH.check(depth);
      for (Type field : type.getFields()) {
        fields.add(converter(field, prefix + field.getName(), depth + 1));
      }
    }

    private Converter converter(Type field, String name, int depth) {
      boolean repeated = field.isRepetition(Type.Repetition.REPEATED);
      if (!field.isPrimitive() && !repeated && !ParquetJson.isCollection(field)) {
        return new Struct(field.asGroupType(), name + "_", depth);
      }
      int column = ++columns;
      Limits.COLUMNS.check(column);
      row.text(column, name);
      if (repeated) {
        ParquetJson.JsonValues items = new ParquetJson.JsonValues(field);
        endings.add(() -> row.text(column, items.take()));
        return ParquetJson.converter(field, items, depth);
      }
      if (!field.isPrimitive()) {
        return ParquetJson.converter(field, json -> row.text(column, json), depth);
      }
      return new ParquetValues(field.asPrimitiveType(), new ParquetCells(row, column, numbering));
    }

    @Override
    public Converter getConverter(int field) {
      return fields.get(field);
    }

    @Override
    public void start() {}

    @Override
    public void end() {
      endings.forEach(Runnable::run);
    }
  }
}
