package io.sheetberg.workbook.text;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.FileSheet;
import io.sheetberg.workbook.FileWorkbook;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Separated values. Every cell is text, and a row's number is its record's, as Excel shows it.
 * FastCSV parses for as long as the file follows RFC 4180, and {@link LenientParser} the rest.
 */
public final class CsvWorkbook {
  private static final long PARSED_ALL = -1;

  private final TextFile text;
  private final Dialect dialect;

  private CsvWorkbook(TextFile text) {
    this.text = text;
    this.dialect = Dialect.of(text);
  }

  public static Workbook open(TextFile text) {
    CsvWorkbook csv = new CsvWorkbook(text);
    boolean hasSemicolons = csv.dialect.separator() == ';';
    return FileWorkbook.of(
        List.of(
            new FileSheet("", Sheet.Kind.GRID, false, hasSemicolons, csv::read, comments -> {})));
  }

  private List<CellRange> read(Consumer<Row> rows) throws IOException {
    LineBuilder builder = new LineBuilder(dialect.wrappedFields());
    RecordAligner aligner = new RecordAligner(dialect.separator(), rows);
    long firstIrregularLine =
        dialect.isPadded() ? dialect.declarationLines() + 1 : parseStrictly(builder, aligner);
    if (firstIrregularLine != PARSED_ALL) {
      builder.restart();
      try (MeteredReader characters = new MeteredReader(text.reader(), "row")) {
        new LenientParser(characters, dialect, builder).parse(firstIrregularLine, aligner::add);
      }
    }
    aligner.finish();
    return List.of();
  }

  /** Gives the first line of the first record that it could not parse, or {@link #PARSED_ALL}. */
  private long parseStrictly(LineBuilder builder, RecordAligner aligner) throws IOException {
    StrictHandler handler = new StrictHandler(builder);
    MeteredReader characters = new MeteredReader(text.reader(), "row");
    try (characters;
        CsvReader<StrictHandler> parser =
            CsvReader.builder()
                .fieldSeparator(dialect.separator())
                .quoteCharacter(dialect.quote())
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(4 * (int) Limits.CELL_LENGTH.maximum())
                .build(handler, characters)) {
      parser.skipLines(dialect.declarationLines());
      for (StrictHandler record : parser) {
        characters.endItem();
        if (record.mayBeMisparsed()) {
          return record.firstLine();
        }
        aligner.add(record.take());
      }
      return PARSED_ALL;
    } catch (CsvParseException e) {
      // With a cause, the parser is only passing on a fault that is not about quotes.
      if (e.getCause() != null) {
        throw e;
      }
      return handler.firstLine();
    }
  }

  /**
   * Collects one record at a time, and watches for dialects that FastCSV misreads without error.
   */
  private final class StrictHandler extends AbstractBaseCsvCallbackHandler<StrictHandler> {
    private final LineBuilder builder;
    private int fields;
    private long quoted;
    private boolean isSuspect;
    private boolean hasEscape;

    StrictHandler(LineBuilder builder) {
      this.builder = builder;
    }

    long firstLine() {
      return getStartingLineNumber();
    }

    boolean mayBeMisparsed() {
      return isSuspect
          || ((hasEscape || (fields == 1 && quoted == 1)) && !builder.isExpected(fields));
    }

    TextLine take() {
      TextLine line = builder.build(fields, quoted, TextLine.Quoting.REGULAR, null);
      fields = 0;
      quoted = 0;
      hasEscape = false;
      return line;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean isQuoted) {
      fields = index + 1;
      quoted |= isQuoted && index < Long.SIZE ? 1L << index : 0;
      if (length > 0 && !builder.tryPlain(fields, buffer, offset, length)) {
        String field = new String(buffer, offset, length);
        hasEscape |= buffer[offset + length - 1] == '\\';
        isSuspect |= isQuoted ? isOddlyQuoted(field) : startsOddly(field);
        builder.add(fields, field);
      }
    }

    @Override
    protected StrictHandler buildRecord() {
      return this;
    }

    /**
     * A field of many lines may have swallowed records, and {@code \""} may be an escaped quote.
     */
    private boolean isOddlyQuoted(String field) {
      return field.endsWith("\\\"")
          || (field.indexOf('\n') >= 0 && builder.holdsRecords(fields, field, dialect.separator()));
    }

    /** With spaces before a quote, or with the byte order mark of a file that was appended. */
    private boolean startsOddly(String field) {
      char first = field.charAt(0);
      return first == TextFile.BYTE_ORDER_MARK || (first <= ' ' && opensQuote(field));
    }

    private boolean opensQuote(String field) {
      String rest = field.stripLeading();
      return !rest.isEmpty() && rest.charAt(0) == dialect.quote();
    }
  }
}
