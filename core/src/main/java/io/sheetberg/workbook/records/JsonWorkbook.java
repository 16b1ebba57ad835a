package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.sheetberg.workbook.FileWorkbook;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** JSON and JSON Lines, as one sheet for each run of records. */
public final class JsonWorkbook {
  /** More than a bracket, with which a report's title could start too. */
  private static final Pattern START =
      Pattern.compile(
          "\\s*+(?:\\{\\s*+(?:[\"}]|$)|\\[\\s*+(?:[{\\[\"]|]\\s*+$|$|(?:null|[-\\d.]++)\\s*+,))");

  private JsonWorkbook() {}

  public static boolean recognises(TextFile text) throws IOException {
    return START.matcher(text.head()).lookingAt() || hasRecordLines(text.head());
  }

  public static Workbook open(TextFile text) throws IOException {
    if (hasRecordLines(text.head())) {
      return FileWorkbook.of(List.of(new JsonSheet("", new JsonLines(text))));
    }
    Map<JsonDocument, String> runs = JsonDocument.find(text);
    List<Sheet> sheets = new ArrayList<>();
    runs.forEach(
        (records, path) -> sheets.add(new JsonSheet(runs.size() == 1 ? "" : path, records)));
    return FileWorkbook.of(sheets);
  }

  /** A first value that spans lines is a document; if it is broken, the other lines decide. */
  private static boolean hasRecordLines(String head) throws IOException {
    List<String> lines = head.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    long objects =
        lines.stream().filter(line -> line.startsWith("{") && line.endsWith("}")).count();
    if (objects == 0 || lines.size() == 1 || lines.get(0).endsWith("[")) {
      return false;
    }
    boolean mostlyObjects = objects * 2 >= lines.size() && head.contains("\":");
    try (JsonParser parser = JsonText.FACTORY.createParser(head.stripLeading())) {
      boolean object = parser.nextToken() == JsonToken.START_OBJECT;
      parser.skipChildren();
      return parser.currentLocation().getLineNr() == 1 && (object || mostlyObjects);
    } catch (JsonProcessingException brokenOrLong) {
      return mostlyObjects;
    }
  }
}
