package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;

/** One way in which JSON text holds records. They can be walked any number of times. */
interface JsonRecords {
  void walk(Visitor visitor) throws IOException;

  /** Takes each record in two steps, since a line can prove malformed after its object ends. */
  interface Visitor {
    /** Reads from the start of an object to its end, and forgets one that was not accepted. */
    void read(JsonParser parser) throws IOException;

    /** The object that was just read is a whole record. */
    void accept(int number);

    /** In place of {@link #accept}: whatever was read of this record does not count. */
    void reject(int number, String source, String fault);
  }

  /** The next token of a value that is not finished. */
  static JsonToken next(JsonParser parser) throws IOException {
    JsonToken token = parser.nextToken();
    if (token == null) {
      throw new JsonParseException(parser, "Unexpected end-of-input");
    }
    return token;
  }
}
