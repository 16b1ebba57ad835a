package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.base.Splitter;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.StringWriter;

/** The JSON that is accepted, and how its values and faults are spelt. */
final class JsonText {

  /** Python writes NaN, and people leave a comma after the last item. */
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth((int) Limits.JSON_DEPTH.maximum())
                  .maxStringLength((int) Limits.CELL_LENGTH.maximum())
                  .maxNameLength((int) Limits.JSON_NAME_LENGTH.maximum())
                  .build())
          .build();

  private JsonText() {}

  /** Reads the current value to its end and gives it as compact JSON, numbers as written. */
  static String copy(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(text)) {
      int depth = 0;
      for (JsonToken token = parser.currentToken(); ; token = JsonRecords.next(parser)) {
        if (token.isNumeric()) {
          generator.writeNumber(parser.getText());
        } else {
          generator.copyCurrentEvent(parser);
        }
        Limits.CELL_LENGTH.check(text.getBuffer().length());
        depth += token.isStructStart() ? 1 : 0;
        depth -= token.isStructEnd() ? 1 : 0;
        if (depth == 0) {
          break;
        }
      }
    }
    return text.toString();
  }

  /** The parser's words, without its advice to programmers. */
  static String reason(JsonProcessingException fault) {
    return Splitter.onPattern(": |\\R| \\(for ")
        .split(fault.getOriginalMessage())
        .iterator()
        .next();
  }

  /** The parser has one exception for all of its limits. */
  static UnreadableFileException overLimit(StreamConstraintsException fault, String place) {
    String message = fault.getOriginalMessage();
    if (message.contains("nesting depth")) {
      return Limits.JSON_DEPTH.exceeded(place);
    }
    return message.startsWith("String value")
        ? Limits.CELL_LENGTH.exceeded(place)
        : new UnreadableFileException(
            place + " is over the limit of 1,000 characters in a name or number. Shorten it.");
  }
}
