package io.sheetberg.draft;

import static io.sheetberg.samples.Books.cell;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.contract.Contract;
import io.sheetberg.samples.Books;
import io.sheetberg.samples.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatrixTest {
  @TempDir Path folder;
  private Session session;
  private Path matrix;
  private String draft;

  @BeforeEach
  void writeMatrix() throws IOException {
    Landing landing = new Landing(folder);
    landing.csv("fees 2023.csv", "Town|Kind|Note|Levy", n -> "T" + n + "|a|=1+1|" + n);
    landing.csv("fees 2024.csv", "Town|Kind|Note|Charge", n -> "T" + n + "|a|=1+1|" + n);
    landing.csv("fees 2025.csv", "Town|Kind|Note|Charge", n -> "T" + n + "|a|=1+1|" + n);
    session = new Session(folder);
    matrix = folder.resolve("matrix.xlsx");
    draft = session.output("draft", landing.path(), "--matrix", matrix);
  }

  @Test
  void showsEveryHeaderAgainstEveryPeriod() throws IOException {
    try (Workbook book = Books.open(matrix)) {
      Sheet sheet = book.getSheet("fees");

      assertThat(texts(sheet, "A", 5, 11))
          .containsExactly("Header", "Town", "Kind", "Note", "Charge", "Levy", "Count of columns");
      assertThat(texts(sheet, "L", 5, 11))
          .containsExactly("2023", "12.0", "12.0", "12.0", "", "12.0", "4.0");
      assertThat(texts(sheet, "C", 5, 7)).containsExactly("Final field name", "", "");
      assertThat(sheet.getDataValidations()).hasSize(3);
      assertThat(cell(sheet, "J8").getCellType()).isEqualTo(CellType.STRING);
      assertThat(cell(sheet, "J8")).hasToString("=1+1");
    }
  }

  @Test
  void untouchedItGivesTheDraft() {
    assertThat(contract(session.output("draft", "--from-matrix", matrix)).fingerprint())
        .isEqualTo(contract(draft).fingerprint());
  }

  @Test
  void rowsWithOneNameBecomeOneColumn() throws IOException {
    fill(Map.of("C9", "Fee Paid", "C10", "fee_paid", "D9", "Decimal(18, 2)", "B10", "Yes"));

    Contract contract = contract(session.output("draft", "--from-matrix", matrix));

    assertThat(contract.columns()).containsOnlyKeys("town", "kind", "note", "fee_paid");
    assertThat(contract.columnFor("Levy")).isEqualTo(contract.columnFor("Charge"));
    assertThat(contract.columnFor("Levy").type()).hasToString("decimal(18,2)");
    assertThat(contract.columnFor("Levy").required()).isTrue();
  }

  @Test
  void namesTheCellOfEachMistake() throws IOException {
    fill(
        Map.of(
            "B3", "{a", "D6", "strng", "B7", "maybe", "C8", "levy", "C10", "charge", "D9", "date",
            "D10", "long"));

    Session.Outcome outcome = session.run("draft", "--from-matrix", matrix);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err())
        .containsPattern("fees!B3: .*braces do not pair")
        .containsPattern("fees!D6: .*did you mean \"string\"")
        .contains(
            "fees!B7: \"maybe\" is neither yes nor no.",
            "fees!D10: the rows of charge are date and long.",
            "fees!C10: \"Levy\" would fill both charge and levy.");
  }

  @Test
  void neverOverwritesSomeonesAnswers() {
    Session.Outcome outcome = session.run("draft", folder.resolve("landing"), "--matrix", matrix);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("exists already");
  }

  private void fill(Map<String, String> cells) throws IOException {
    Books.edit(
        matrix,
        matrix,
        book -> cells.forEach((at, text) -> cell(book.getSheet("fees"), at).setCellValue(text)));
  }

  private static List<String> texts(Sheet sheet, String column, int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(row -> cell(sheet, column + row).toString())
        .toList();
  }

  private static Contract contract(String yaml) {
    return ConfigLoader.parse(yaml, "draft").contracts().get("fees");
  }
}
