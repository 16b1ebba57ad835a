package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.text.MeteredReader;
import io.sheetberg.workbook.text.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One record to a line. Each line is parsed alone, so that a bad one cannot spoil the next. */
record JsonLines(TextFile text) implements JsonRecords {
  @Override
  public void walk(Visitor visitor) throws IOException {
    MeteredReader characters = new MeteredReader(text.reader(), "line");
    try (BufferedReader lines = new BufferedReader(characters)) {
      int number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        characters.endItem();
        Limits.ROWS.check(++number);
        if (line.isBlank()) {
          continue;
        }
        String fault = read(line, number, visitor);
        if (fault == null) {
          visitor.accept(number);
        } else {
          visitor.reject(number, line, "The line " + fault + ". Write one JSON object to a line.");
        }
      }
    }
  }

  private static @Nullable String read(String line, int number, Visitor visitor)
      throws IOException {
    if (!line.stripLeading().startsWith("{")) {
      return "is not a JSON object";
    }
    try (JsonParser parser = JsonText.FACTORY.createParser(line)) {
      parser.nextToken();
      visitor.read(parser);
      JsonToken more = parser.nextToken();
      return more == null ? null : "goes on after its JSON object";
    } catch (StreamConstraintsException e) {
      throw JsonText.overLimit(e, "Line " + number);
    } catch (JsonProcessingException e) {
      return "is not valid JSON: " + JsonText.reason(e);
    }
  }
}
