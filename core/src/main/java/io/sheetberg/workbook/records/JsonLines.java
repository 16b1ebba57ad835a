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

/**
 * One record to a line. One parser reads them for as long as all are sound. From the first that is
 * not, each line is parsed alone, so that a bad one cannot spoil the next.
 */
record JsonLines(TextFile text) implements JsonRecords {
  private static final int PARSED_ALL = -1;

  @Override
  public void walk(Visitor visitor) throws IOException {
    int lastAccepted = walkSoundLines(visitor);
    if (lastAccepted != PARSED_ALL) {
      walkLinesAfter(lastAccepted, visitor);
    }
  }

  /** Gives the line of the last record that it accepted, or {@link #PARSED_ALL}. */
  private int walkSoundLines(Visitor visitor) throws IOException {
    int accepted = 0;
    MeteredReader characters = new MeteredReader(text.reader(), "line");
    try (characters;
        JsonParser parser = JsonText.FACTORY.createParser(characters)) {
      JsonToken token = parser.nextToken();
      int line = lineOfToken(parser);
      while (token == JsonToken.START_OBJECT) {
        characters.endItem();
        Limits.ROWS.check(line);
        visitor.read(parser);
        boolean isOnOneLine = lineOfToken(parser) == line;
        token = parser.nextToken();
        int nextLine = lineOfToken(parser);
        if (!isOnOneLine || (token != null && nextLine == line)) {
          return accepted;
        }
        visitor.accept(line);
        accepted = line;
        line = nextLine;
      }
      return token == null ? PARSED_ALL : accepted;
    } catch (JsonProcessingException unsound) {
      return accepted;
    }
  }

  private static int lineOfToken(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  private void walkLinesAfter(int lastAccepted, Visitor visitor) throws IOException {
    MeteredReader characters = new MeteredReader(text.reader(), "line");
    try (BufferedReader lines = new BufferedReader(characters)) {
      int number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        characters.endItem();
        Limits.ROWS.check(++number);
        if (number <= lastAccepted || line.isBlank()) {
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
