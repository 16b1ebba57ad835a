package io.sheetberg.draft;

import static io.sheetberg.samples.Books.cell;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.contract.Contract;
import io.sheetberg.samples.Books;
import io.sheetberg.samples.Session;
import io.sheetberg.testing.CommandResult;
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

      assertThat(texts(sheet, "A", 9, 15))
          .containsExactly("Header", "Town", "Kind", "Note", "Charge", "Levy", "Count of columns");
      assertThat(texts(sheet, "P", 9, 15))
          .containsExactly("2023", "12.0", "12.0", "12.0", "", "12.0", "4.0");
      assertThat(texts(sheet, "C", 9, 11)).containsExactly("Final field name", "", "");
      assertThat(sheet.getDataValidations()).hasSize(5);
      assertThat(cell(sheet, "J12").getCellType()).isEqualTo(CellType.STRING);
      assertThat(cell(sheet, "J12")).hasToString("=1+1");
    }
  }

  @Test
  void untouchedItGivesTheDraft() {
    assertThat(contract(session.output("draft", "--from-matrix", matrix)).fingerprint())
        .isEqualTo(contract(draft).fingerprint());
  }

  @Test
  void rowsWithOneNameBecomeOneColumn() throws IOException {
    fill(Map.of("C13", "Fee Paid", "C14", "fee_paid", "D13", "Decimal(18, 2)", "B14", "Yes"));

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
            "B3", "{a", "D10", "strng", "B11", "maybe", "C12", "levy", "C14", "charge", "D13",
            "date", "D14", "long"));

    CommandResult outcome = session.run("draft", "--from-matrix", matrix);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err())
        .containsPattern("fees!B3: .*braces do not pair")
        .containsPattern("fees!D10: .*did you mean \"string\"")
        .contains(
            "fees!B11: \"maybe\" is neither yes nor no.",
            "fees!D14: the rows of charge are date and long.",
            "fees!C14: \"Levy\" would fill both charge and levy.");
  }

  @Test
  void takesKeysModesAndColumnsFromElsewhere() throws IOException {
    fill(
        Map.of(
            "B4",
            "town",
            "B5",
            "upsert",
            "B6",
            "yes",
            "B7",
            "every: year",
            "L12",
            "drop",
            "M10",
            "towns.name",
            "N11",
            "label",
            "O11",
            "Kind of fee"));

    String yaml = session.output("draft", "--from-matrix", matrix);

    assertThat(contract(yaml).mode()).isEqualTo(Contract.Mode.UPSERT);
    assertThat(contract(yaml).feed().history()).isTrue();
    assertThat(yaml)
        .contains(
            "\"every\": \"year\"",
            "sensitive: \"drop\"",
            "references: \"towns.name\"",
            "label: \"Kind of fee\"");
  }

  @Test
  void namesTheCellOfASettingThatCannotWork() throws IOException {
    fill(
        Map.of(
            "B5",
            "upsert",
            "B7",
            "every: moon",
            "L12",
            "mask",
            "N11",
            "in_path",
            "O11",
            "no group",
            "N13",
            "guess"));

    assertThat(session.run("draft", "--from-matrix", matrix).err())
        .containsPattern("fees!B5: .*key")
        .contains("fees!B7: ", "fees!L12: ", "fees!O11: ", "fees!N13: choose one of");
  }

  @Test
  void neverOverwritesSomeonesAnswers() {
    CommandResult outcome = session.run("draft", folder.resolve("landing"), "--matrix", matrix);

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
