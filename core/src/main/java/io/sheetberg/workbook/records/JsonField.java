package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.io.SerializedString;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.RowBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A field that some record has, with the fields inside it. The root stands for the record. */
final class JsonField {
  private final Map<String, JsonField> children = new LinkedHashMap<>();
  private final int id;
  private final SerializedString name;
  private @Nullable JsonField firstChild;
  private @Nullable JsonField lastChild;
  private @Nullable JsonField next;
  private boolean hasValue;
  private boolean hasNull;
  private int column;

  /** The id counts the fields of one tree from 0. */
  JsonField(int id, String name) {
    this.name = new SerializedString(name);
    this.id = id;
  }

  int id() {
    return id;
  }

  SerializedString name() {
    return name;
  }

  @Nullable JsonField firstChild() {
    return firstChild;
  }

  /** The field of the same object that was first seen after this one. */
  @Nullable JsonField next() {
    return next;
  }

  @Nullable JsonField child(String name) {
    return children.get(name);
  }

  JsonField addChild(String name, int childId) {
    JsonField child = new JsonField(childId, name);
    if (lastChild == null) {
      firstChild = child;
    } else {
      lastChild.next = child;
    }
    lastChild = child;
    children.put(name, child);
    return child;
  }

  boolean hasValue() {
    return hasValue;
  }

  void markValue() {
    hasValue = true;
  }

  boolean hasNull() {
    return hasNull;
  }

  void markNull() {
    hasNull = true;
  }

  /** The field's column, or 0 if it has none. */
  int column() {
    return column;
  }

  /**
   * Gives the fields inside this one their columns and names. A field that is only ever null or an
   * object needs no column beside those of its own fields.
   *
   * @return the last column given out
   */
  int assignColumns(String prefix, int columnsBefore, RowBuilder header) {
    int last = columnsBefore;
    for (Map.Entry<String, JsonField> entry : children.entrySet()) {
      JsonField field = entry.getValue();
      String path = prefix + entry.getKey();
      if (field.hasValue || (field.hasNull && field.children.isEmpty())) {
        field.column = ++last;
        Limits.COLUMNS.check(last);
        header.text(last, path);
      }
      last = field.assignColumns(path + "_", last, header);
    }
    return last;
  }
}
