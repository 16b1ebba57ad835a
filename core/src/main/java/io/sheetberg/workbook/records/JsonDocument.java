package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Records in JSON that may span lines. A fault of syntax fails the file, as nothing shows where the
 * next record starts.
 *
 * @param array which of a wrapping object's arrays holds the records, counting from 1; or {@code
 *     TOP_LEVEL} for the objects and the arrays' elements at the top of the file
 */
record JsonDocument(TextFile text, int array) implements JsonRecords {
  private static final int TOP_LEVEL = 0;

  private interface ParserAction {
    void read(JsonParser parser) throws IOException;
  }

  /** Each run of records, with the path that leads to it. */
  static Map<JsonDocument, String> find(TextFile text) throws IOException {
    Map<JsonDocument, String> found = new LinkedHashMap<>();
    parse(
        text,
        parser -> {
          if (parser.nextToken() == JsonToken.START_OBJECT) {
            findWrapped(text, parser, found);
            if (parser.nextToken() != null) {
              found.clear();
            }
          }
        });
    return found.isEmpty() ? Map.of(new JsonDocument(text, TOP_LEVEL), "") : found;
  }

  /** An empty array stands for the records only if nothing else could. */
  private static void findWrapped(TextFile text, JsonParser parser, Map<JsonDocument, String> found)
      throws IOException {
    int arrays = 0;
    List<JsonDocument> empty = new ArrayList<>();
    while (nextArray(parser)) {
      JsonDocument candidate = new JsonDocument(text, ++arrays);
      String path = parser.getParsingContext().getParent().pathAsPointer().toString();
      JsonToken token = JsonRecords.next(parser);
      if (token == JsonToken.END_ARRAY && empty.isEmpty()) {
        empty.add(candidate);
      }
      for (; token != JsonToken.END_ARRAY; token = JsonRecords.next(parser)) {
        if (token == JsonToken.START_OBJECT) {
          found.putIfAbsent(candidate, path.substring(1).replace('/', '_'));
        }
        parser.skipChildren();
      }
      Limits.SHEETS.check(found.size());
    }
    if (arrays == 1) {
      empty.forEach(only -> found.put(only, ""));
    }
  }

  /** Moves to the next array in the wrapping object; false at that object's end. */
  private static boolean nextArray(JsonParser parser) throws IOException {
    while (JsonRecords.next(parser) != JsonToken.START_ARRAY) {
      if (parser.getParsingContext().inRoot()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void walk(Visitor visitor) throws IOException {
    parse(
        text,
        parser -> {
          if (array == TOP_LEVEL) {
            walkTopLevel(parser, visitor);
            return;
          }
          parser.nextToken();
          for (int passed = 1; nextArray(parser) && passed < array; passed++) {
            parser.skipChildren();
          }
          walkArray(parser, 0, visitor);
        });
  }

  private static void walkTopLevel(JsonParser parser, Visitor visitor) throws IOException {
    int number = 0;
    while (parser.nextToken() != null) {
      if (parser.isExpectedStartArrayToken()) {
        number = walkArray(parser, number, visitor);
      } else {
        visit(parser, ++number, visitor);
      }
    }
  }

  private static int walkArray(JsonParser parser, int before, Visitor visitor) throws IOException {
    int number = before;
    while (JsonRecords.next(parser) != JsonToken.END_ARRAY) {
      visit(parser, ++number, visitor);
    }
    return number;
  }

  private static void visit(JsonParser parser, int number, Visitor visitor) throws IOException {
    Limits.ROWS.check(number);
    if (parser.isExpectedStartObjectToken()) {
      visitor.read(parser);
      visitor.accept(number);
    } else {
      visitor.reject(
          number,
          JsonText.copy(parser),
          "The record is not a JSON object. Write it as {\"name\": value}.");
    }
  }

  private static void parse(TextFile text, ParserAction reading) throws IOException {
    try (JsonParser parser = JsonText.FACTORY.createParser(text.reader())) {
      reading.read(parser);
    } catch (StreamConstraintsException e) {
      throw JsonText.overLimit(e, "The file");
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw new UnreadableFileException(
          "The file is not valid JSON"
              + (place == null ? "" : " at line " + place.getLineNr())
              + ": "
              + JsonText.reason(e)
              + ". Export it again.",
          e);
    }
  }
}
