package io.sheetberg.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
  private static final Map<String, Object> RECORD =
      Map.of(
          "gross",
          new BigDecimal("0.30"),
          "net",
          0.1,
          "tax",
          0.2,
          "noisy",
          0.1 + 0.2,
          "units",
          9_007_199_254_740_993L,
          "status",
          "open",
          "paid",
          true,
          "opened",
          Instant.parse("2025-01-31T00:00:00Z"),
          "closed",
          Instant.parse("2025-02-03T12:00:00Z"));

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          gross > 0 && net > 0 && units > 0.5             ; TRUE
          net + tax == gross && noisy == gross            ; TRUE
          units == 9007199254740992                       ; FALSE
          units % 2 == 1 && gross / 4 == 0.075            ; TRUE
          gross in [1, 0.3]                               ; TRUE
          abs(-gross) == round(0.295, 2)                  ; TRUE
          string(gross) == "0.3" && int(gross) == 0       ; TRUE
          size(status) == 4 && status.matches("^o")       ; TRUE
          ["a", "open"].exists(word, word == status)      ; TRUE
          !paid                                           ; FALSE
          closed >= opened && closed - opened < days(4)   ; TRUE
          opened < date("2025-01-31")                     ; FALSE
          closed == timestamp("2025-02-03 12:00")         ; TRUE
          opened.getFullYear() == 2025                    ; TRUE
          fee > 0                                         ; UNKNOWN
          fee > 0 || gross < 0                            ; UNKNOWN
          !(fee > 0) && gross > 0                         ; UNKNOWN
          fee > 0 || gross > 0                            ; TRUE
          fee > 0 && gross < 0                            ; FALSE
          status != "open" || fee != null                 ; FALSE
          (null == fee ? 0 : fee) + net == 0.1            ; TRUE
          gross / (net - 0.1) > 1                         ; ERROR
          """)
  void evaluatesExactlyAndWithNullsAsInSql(String expression, Check.Truth expected) {
    Check check = compile(expression);
    assertThat(check.evaluate(check.columns().stream().map(RECORD::get).toArray()))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          gros > 0                     ; "gros" is not under "columns"
          gros == null                 ; did you mean "gross"?
          untyped > 0                  ; the column "untyped" needs a type
          status > 1                   ; > cannot be used on (string, number)
          opened > "2025-01-01"        ; write a date as date("2025-01-31")
          opened > date("03/04/2025")  ; write a date like 2025-01-31
          gross                        ; expected type 'bool' but found 'number'
          status = "open"              ; write ==, && and ||
          paid and paid                ; write ==, && and ||
          status.matches("(")          ; missing closing )
          1 < 2                        ; it reads no column
          """)
  void refusesAWrongExpressionWithItsLine(String expression, String message) {
    assertThatThrownBy(() -> compile(expression))
        .hasMessageStartingWith("a.yaml:8: tables.sales.checks.rule: ")
        .hasMessageContaining(message);
  }

  @Test
  void centsAddUpWhateverTheirType() {
    Check check = compile("net + tax == gross");
    Random random = new Random(6);
    for (int round = 0; round < 20_000; round++) {
      long net = random.nextInt();
      long tax = random.nextInt();
      int off = random.nextInt(2);
      Object[] values = {net / 100.0, tax * 0.01, BigDecimal.valueOf(net + tax + off, 2)};
      assertThat(check.evaluate(values)).isEqualTo(off == 0 ? Check.Truth.TRUE : Check.Truth.FALSE);
    }
  }

  private static Check compile(String expression) {
    String yaml =
        """
        tables:
          sales:
            files: "**"
            columns: {gross: "decimal(18,2)", net: double, tax: double, noisy: double, fee: double,
              units: long, status: string, paid: boolean, opened: date, closed: timestamp,
              untyped: {}}
            checks:
              rule: '%s'
        """
            .formatted(expression);
    return ConfigLoader.parse(yaml, "a.yaml").contracts().get("sales").checks().get(0);
  }
}
