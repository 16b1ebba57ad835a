package io.sheetberg.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WordsTest {
  @Test
  void tellsPlaceholdersApart() {
    assertThat(List.of("", "\u00A0", "-", " – ", "..", "…", "N/A", "n.a.", "NULL", "$ -", "(X)"))
        .allMatch(Placeholders::isMissing)
        .noneMatch(Placeholders::isUndecided);
    assertThat(List.of("TBC", " tbd ", "?", "Unknown"))
        .allMatch(Placeholders::isUndecided)
        .noneMatch(Placeholders::isMissing);
    assertThat(List.of("0", "-1", "no", "N", "x", "Nadia", "tbcs", "✓"))
        .noneMatch(Placeholders::isMissing)
        .noneMatch(Placeholders::isUndecided);
  }

  @Test
  void readsBooleans() {
    assertThat(List.of("TRUE", "Yes", " y\u00A0"))
        .extracting(BooleanText::parse)
        .containsOnly(true);
    assertThat(List.of("false", "NO", "n")).extracting(BooleanText::parse).containsOnly(false);
    assertThat(List.of("", "1", "nope", "n/a", "ÿ"))
        .extracting(BooleanText::parse)
        .containsOnlyNulls();
  }

  @Test
  void tellsHeadersOfIdentifiers() {
    assertThat(
            List.of(
                "Ref",
                "Reference No",
                "Account No.",
                "A/C No",
                "ID",
                "customerId",
                "orderid",
                "Zip Code",
                "Phone",
                "Invoice #",
                "Supplier Code",
                "Rechnungsnummer"))
        .allMatch(Identifiers::isHeader);
    assertThat(
            List.of(
                "Number",
                "Male Number",
                "No. of students",
                "Paid",
                "Phone cost",
                "Invoice amount",
                "Reference price",
                "Lines of code",
                "Total by code",
                "Invoice",
                "Mobile"))
        .noneMatch(Identifiers::isHeader);
  }

  @Test
  void suggestsOnlyWhatIsNear() {
    List<String> keys = List.of("minimum", "maximum", "password_env", "mode");
    assertThat(NearMatch.of("minimun", keys)).isEqualTo("minimum");
    assertThat(NearMatch.of("max", keys)).isEqualTo("maximum");
    assertThat(NearMatch.of("mdoe", keys)).isEqualTo("mode");
    assertThat(NearMatch.of("colour", keys)).isNull();
  }

  @Test
  void noJumbleOfPiecesUpsetsAReader() {
    List<String> pieces =
        List.of(
            "1",
            "0",
            "12",
            "31",
            "234",
            "2025",
            "2011",
            ",",
            ".",
            "-",
            "/",
            " ",
            ":",
            "(",
            ")",
            "$",
            "%",
            "e",
            "T",
            "Z",
            "pm",
            "Feb",
            "th",
            "Q",
            "FY",
            "v",
            "_",
            "é",
            "年",
            "\uD83D\uDE00");
    Random random = new Random(3);
    for (int round = 0; round < 10_000; round++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(9), 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));
      assertThatCode(() -> TextFuzzer.fuzzerTestOneInput(text.toString().getBytes(UTF_8)))
          .as("%s", text)
          .doesNotThrowAnyException();
    }
  }
}
