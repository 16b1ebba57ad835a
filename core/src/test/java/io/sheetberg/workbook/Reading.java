package io.sheetberg.workbook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.sheetberg.workbook.formats.Workbooks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** All that {@link Workbooks} makes of some bytes, its sheets run together. */
record Reading(
    List<String> sheets,
    List<Row> rows,
    List<CellRange> merges,
    List<Comment> comments,
    List<String> repairs) {
  static Reading of(String text) {
    return of(text.getBytes(UTF_8));
  }

  static Reading of(byte[] bytes) {
    return of(bytes, ReadOptions.DEFAULT);
  }

  static Reading of(byte[] bytes, ReadOptions options) {
    try (TemporaryFile file = TemporaryFile.create();
        Workbook workbook = Workbooks.open(Files.write(file.path(), bytes), options)) {
      Reading all =
          new Reading(
              new ArrayList<>(),
              new ArrayList<>(),
              new ArrayList<>(),
              new ArrayList<>(),
              new ArrayList<>());
      for (Sheet sheet : workbook.sheets()) {
        all.sheets.add(sheet.name() + (sheet.isHidden() ? " (hidden)" : ""));
        all.merges.addAll(sheet.read(all.rows::add));
        sheet.comments(all.comments::add);
      }
      all.repairs.addAll(workbook.repairs());
      return all;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String refusal(String text) {
    return refusal(text.getBytes(UTF_8));
  }

  static String refusal(byte[] bytes) {
    UnreadableFileException refusal =
        catchThrowableOfType(UnreadableFileException.class, () -> of(bytes));
    return Objects.requireNonNull(refusal, "The file was not refused").getMessage();
  }

  /** Each row as its number and its values, such as {@code 2: a||1.5}, with any fault. */
  List<String> lines() {
    return rows.stream().map(Reading::line).toList();
  }

  /** Each cell as, for example, {@code B2 NUMBER 1.5}, with its kind of formula if it has one. */
  List<String> cells() {
    return rows.stream()
        .flatMap(row -> IntStream.range(0, row.size()).mapToObj(cell -> describe(row, cell)))
        .toList();
  }

  CellStyle style(int rowNumber, int column) {
    Row row =
        rows.stream().filter(found -> found.rowNumber() == rowNumber).findFirst().orElseThrow();
    return row.style(row.indexOf(column));
  }

  private static String line(Row row) {
    String values =
        IntStream.rangeClosed(1, row.size() == 0 ? 0 : row.column(row.size() - 1))
            .mapToObj(column -> row.indexOf(column) < 0 ? "" : row.asText(row.indexOf(column)))
            .collect(Collectors.joining("|"));
    return row.rowNumber() + ": " + values + (row.fault() == null ? "" : " ! " + row.fault());
  }

  private static String describe(Row row, int cell) {
    String formula = row.formula(cell) == Formula.NONE ? "" : " =" + row.formula(cell);
    String address = Addresses.cell(row.rowNumber(), row.column(cell));
    return address + " " + row.type(cell) + " " + row.asText(cell) + formula;
  }
}
