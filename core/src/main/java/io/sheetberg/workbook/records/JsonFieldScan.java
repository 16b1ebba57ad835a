package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A pass over the records that finds their fields. */
final class JsonFieldScan implements JsonRecords.Visitor {
  /** What the pass found; it does not change afterwards. */
  record FieldTree(JsonField root, int count, Row header) {}

  private final JsonField root = new JsonField(0, "");
  private int count = 1;

  /** What the current record adds, held back because a malformed line must add no column. */
  private final List<Runnable> findings = new ArrayList<>();

  private final int lastRecord;

  private JsonFieldScan(int lastRecord) {
    this.lastRecord = lastRecord;
  }

  static FieldTree of(JsonRecords records, int lastRecord) throws IOException {
    JsonFieldScan scan = new JsonFieldScan(lastRecord);
    try {
      records.walk(scan);
    } catch (ScanEnded expected) {
      // The later records are not wanted.
    }
    RowBuilder header = new RowBuilder();
    scan.root.assignColumns("", 0, header);
    return new FieldTree(scan.root, scan.count, header.build(0));
  }

  @Override
  public void read(JsonParser parser) throws IOException {
    findings.clear();
    readObject(parser, root);
  }

  private void readObject(JsonParser parser, JsonField parent) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonField field = parent.child(name);
      if (field == null) {
        // Objects have no column of their own, so there may be more fields than columns.
        Limits.COLUMNS.check(count / 2);
        field = parent.addChild(name, count++);
      }
      JsonToken token = JsonRecords.next(parser);
      if (token == JsonToken.START_OBJECT) {
        readObject(parser, field);
      } else if (token == JsonToken.VALUE_NULL) {
        if (!field.hasNull()) {
          note(field::markNull);
        }
      } else {
        parser.skipChildren();
        if (!field.hasValue()) {
          note(field::markValue);
        }
      }
    }
  }

  private void note(Runnable finding) {
    findings.add(finding);
    Limits.COLUMNS.check(findings.size());
  }

  @Override
  public void accept(int number) {
    findings.forEach(Runnable::run);
    if (number >= lastRecord) {
      throw new ScanEnded();
    }
  }

  @Override
  public void reject(int number, String source, String fault) {}

  private static final class ScanEnded extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
