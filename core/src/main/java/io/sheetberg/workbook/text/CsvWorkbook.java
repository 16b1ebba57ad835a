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
import io.sheetberg.workbook.RowBuilder;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Separated values. Every cell is text, and a row's number is its record's, as Excel shows it. */
public final class CsvWorkbook {

  private final TextFile text;
  private final char separator;
  private final int declarationLines;

  private CsvWorkbook(TextFile text) {
    this.text = text;
    separator = Separators.find(text.head());
    declarationLines = Separators.isDeclared(text.head()) ? 1 : 0;
  }

  public static Workbook open(TextFile text) {
    CsvWorkbook csv = new CsvWorkbook(text);
    return FileWorkbook.of(
        List.of(
            new FileSheet(
                "", Sheet.Kind.GRID, false, csv.separator == ';', csv::read, comments -> {})));
  }

  private List<CellRange> read(Consumer<Row> rows) throws IOException {
    Records records = new Records();
    MeteredReader characters = new MeteredReader(text.reader(), "row");
    try (characters;
        CsvReader<Row> parser =
            CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(4 * (int) Limits.CELL_LENGTH.maximum())
                .build(records, characters)) {
      parser.skipLines(declarationLines);
      for (Row row : parser) {
        characters.endItem();
        if (row.size() > 0) {
          rows.accept(row);
        }
      }
    } catch (CsvParseException e) {
      // With a cause, the parser is only passing on a fault that is not about quotes.
      if (e.getCause() != null) {
        throw e;
      }
      readLoosely(records.firstLine(), records.count, rows);
    }
    return List.of();
  }

  /**
   * Reads on from the first record whose quotes break the rules. Each line is now one record, since
   * a stray quote could otherwise swallow the rows below it.
   */
  private void readLoosely(long firstLine, int recordsBefore, Consumer<Row> rows)
      throws IOException {
    MeteredReader characters = new MeteredReader(text.reader(), "row");
    try (BufferedReader lines = new BufferedReader(characters)) {
      Records records = new Records();
      records.count = recordsBefore;
      long number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        characters.endItem();
        if (++number >= firstLine) {
          int column = 0;
          for (String field : LooseQuotes.split(line, separator, records.count + 1)) {
            records.add(++column, field);
          }
          Row row = records.buildRecord();
          if (row.size() > 0) {
            rows.accept(row);
          }
        }
      }
    }
  }

  private static final class Records extends AbstractBaseCsvCallbackHandler<Row> {
    private final RowBuilder row = new RowBuilder();
    private int count;

    long firstLine() {
      return getStartingLineNumber();
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      if (length > 0) {
        add(index + 1, new String(buffer, offset, length));
      }
    }

    void add(int column, String field) {
      if (field.isEmpty()) {
        return;
      }
      Limits.COLUMNS.check(column, count + 1, column);
      Limits.CELL_LENGTH.check(field.length(), count + 1, column);
      row.text(column, ForcedText.unwrap(field));
    }

    @Override
    protected Row buildRecord() {
      Limits.ROWS.check(++count);
      return row.build(count);
    }
  }
}
