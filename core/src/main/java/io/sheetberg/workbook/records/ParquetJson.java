package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.base.Strings;
import io.sheetberg.workbook.CellText;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Spells a Parquet group as the JSON that would hold the same data. */
final class ParquetJson extends GroupConverter {
  private enum NodeShape {
    OBJECT,
    /** A group that only wraps its one field: a list, or the repeated level inside one. */
    WRAPPER,
    MAP,
    ENTRY
  }

  private final GroupType type;
  private final NodeShape shape;
  private final Consumer<String> parent;
  private final List<JsonValues> values = new ArrayList<>();
  private final List<Converter> fields = new ArrayList<>();

  private ParquetJson(GroupType type, NodeShape shape, Consumer<String> parent, int depth) {
    Limits.JSON_DEPTH.check(depth);
    this.type = type;
    this.shape = shape;
    this.parent = parent;
    for (Type field : type.getFields()) {
      JsonValues collected = new JsonValues(field);
      values.add(collected);
      fields.add(fieldConverter(field, collected, depth + 1));
    }
  }

  static boolean isCollection(Type type) {
    return shape(type) != NodeShape.OBJECT;
  }

  /** Hands each value of a field to {@code json}. */
  static Converter converter(Type field, Consumer<String> json, int depth) {
    return field.isPrimitive()
        ? new ParquetValues(
            field.asPrimitiveType(), (type, number, text) -> json.accept(spell(type, number, text)))
        : new ParquetJson(field.asGroupType(), shape(field), json, depth);
  }

  private Converter fieldConverter(Type field, JsonValues collected, int depth) {
    if (!field.isPrimitive() && field.isRepetition(Type.Repetition.REPEATED)) {
      GroupType group = field.asGroupType();
      if (shape == NodeShape.MAP) {
        return new ParquetJson(group, NodeShape.ENTRY, collected, depth);
      }
      // Older writers leave out this level, and mark that by these names.
      boolean isElement = group.getName().equals("array") || group.getName().endsWith("_tuple");
      if (shape(type) == NodeShape.WRAPPER && group.getFieldCount() == 1 && !isElement) {
        return new ParquetJson(group, NodeShape.WRAPPER, collected, depth);
      }
    }
    return converter(field, collected, depth);
  }

  private static NodeShape shape(Type type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
      return NodeShape.WRAPPER;
    }
    boolean map =
        meaning instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
            || meaning instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
    return map ? NodeShape.MAP : NodeShape.OBJECT;
  }

  private static String spell(CellType type, double number, @Nullable String text) {
    if (type == CellType.TEXT) {
      return quote(Strings.nullToEmpty(text));
    }
    String value = text != null ? text : CellText.of(type, number);
    if (type == CellType.ERROR) {
      return "null";
    }
    return type == CellType.NUMBER || type == CellType.BOOLEAN ? value : quote(value);
  }

  private static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  @Override
  public Converter getConverter(int field) {
    return fields.get(field);
  }

  @Override
  public void start() {}

  @Override
  public void end() {
    parent.accept(
        switch (shape) {
          case OBJECT -> object();
          case WRAPPER -> values.get(0).take();
          case MAP -> '{' + values.get(0).takeItems() + '}';
          case ENTRY -> entry();
        });
  }

  private String object() {
    StringJoiner object = new StringJoiner(",", "{", "}");
    for (int field = 0; field < values.size(); field++) {
      object.add(quote(type.getFieldName(field)) + ':' + values.get(field).take());
    }
    return object.toString();
  }

  private String entry() {
    String key = values.get(0).take();
    String value = values.size() > 1 ? values.get(1).take() : "null";
    return (key.startsWith("\"") ? key : quote(key)) + ':' + value;
  }

  /** Gathers one field's values until its group ends. */
  static final class JsonValues implements Consumer<String> {
    private final boolean repeated;
    private final StringBuilder items = new StringBuilder();

    JsonValues(Type field) {
      repeated = field.isRepetition(Type.Repetition.REPEATED);
    }

    @Override
    public void accept(String json) {
      items.append(items.isEmpty() ? "" : ",").append(json);
      Limits.CELL_LENGTH.check(items.length());
    }

    String take() {
      String taken = takeItems();
      if (repeated) {
        return '[' + taken + ']';
      }
      return taken.isEmpty() ? "null" : taken;
    }

    private String takeItems() {
      String taken = items.toString();
      items.setLength(0);
      return taken;
    }
  }
}
