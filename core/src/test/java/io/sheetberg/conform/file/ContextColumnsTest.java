package io.sheetberg.conform.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns from labels, names and expressions. */
class ContextColumnsTest {
  private static final String ENTITY =
      "columns: {line: string, amount: long, entity: {label: Entity, required: true}}";
  private static final String WIDE = "Line,Units,Amount\nFees,3,10\nRent,1,25\n";
  private static final String TABLE = "Line,Amount\nFees,10\nRent,25\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Entity,Acme\n\n#",
        "Entity:,Acme\n#",
        "Return\nENTITY :,,Acme\n\n#",
        "Entity:Acme\n\n#",
        "Monthly return,Entity,Acme\n\n#",
        "Restated,No\nEntity,Acme\nCurrency,EUR\nDate,2025-03-31\nUnit,thousands\n\n#",
        "Currency:,EUR,Entity:,Acme\n\n#",
        "#\nEntity,Acme\n",
        "#\n\nSigned,A Person\nEntity,Acme\nPhone,0123\n",
        "Line,Amount,,,\nFees,10,,Entity:,Acme\nRent,25,,,\n",
        "Entity,Acme\n\n#\nEntity: Acme\n"
      })
  void aLabelIsFoundWhereverItHasMoved(String sheet) {
    Load load = Load.contract(ENTITY).csv(sheet.replace("#", TABLE));

    assertThat(load.result().held()).as(sheet).isNull();
    assertThat(load.tables.get("t")).as(sheet).containsExactly("Fees|10|Acme", "Rent|25|Acme");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Entity:,Acme\n\n#\n\nEntity:,Bolt\n\n#",
        "#\nEntity:,Acme\n\n#\nEntity:,Bolt\n",
        "Entity: Acme\n#\nEntity: Bolt\n#",
        "Entity,Acme\n#\nEntity,Bolt\n#",
        "Entity: Acme\n#Entity: Bolt\nTax,2,4\nPay,5,8\n",
        "Entity: Acme\n#\nEntity: Idle\nLine,Units,Amount\n\nEntity: Bolt\n#",
        "Entity: Acme\nLine,Units,Amount\nFees,3,10\nLine,Units,Amount\nRent,1,25\n\nEntity: Bolt\n#",
        "Entity:,Acme,,Entity:,Bolt\n\nLine,Amount,,Line,Amount\nFees,10,,Fees,11\nRent,25,,Rent,26\n"
      })
  void eachBlockTakesItsOwnLabel(String sheet) {
    assertThat(
            Load.contract("new_columns: ignore\n" + ENTITY).csv(sheet.replace("#", WIDE)).values())
        .as(sheet)
        .containsExactly("Acme", "Acme", "Bolt", "Bolt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"#", "Entity:,,Currency:,EUR\n\n#", "#Entity,7\nTax,3\n"})
  void aRequiredLabelWithoutAValueHoldsTheFile(String sheet) {
    assertThat(Load.contract(ENTITY).csv(sheet.replace("#", TABLE)).result().held())
        .as(sheet)
        .contains("no value stands beside the label \"Entity\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Entity:,Acme\nEntity:,Bolt\n\n#", "Entity:,Acme\n\n#\nEntity:,Bolt\n"})
  void twoValuesForOneBlockHoldTheFile(String sheet) {
    assertThat(Load.contract(ENTITY).csv(sheet.replace("#", TABLE)).result().held())
        .contains("different values for entity", "B1, B");
  }

  @Test
  void aBlockWhoseLabelIsBlankDoesNotTakeTheOneBefore() {
    Load load = Load.contract(ENTITY).csv("Entity: Acme\n" + TABLE + "\nEntity:\n" + TABLE);

    assertThat(load.rows()).hasSize(2).allMatch(row -> row.contains("|Acme"));
    assertThat(load.errors()).containsExactly("null required", "null required");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Costs of Acme\n#\nCosts of Bolt\n#",
        "Return\n\nCosts of Acme\n\n#Total,4,35\n\nCosts of Bolt\nin euros\n\n#Total,4,35\n"
      })
  void eachBlockTakesItsOwnTitle(String sheet) {
    Load load =
        Load.contract(
                "new_columns: ignore\ncolumns: {line: string, amount: long, entity: {in_title: 'of (.+)'}}")
            .csv(sheet.replace("#", WIDE));

    assertThat(load.values()).as(sheet).containsExactly("Acme", "Acme", "Bolt", "Bolt");
  }

  @Test
  void aLabelBelowALargeTableIsFound() {
    StringBuilder csv = new StringBuilder("Line,Amount\n");
    for (int row = 0; row < 60_000; row++) {
      csv.append("item " + row + "," + (1000 + row % 97) + "\n");
    }

    assertThat(Set.copyOf(Load.contract(ENTITY).csv(csv + "\nEntity:,Acme\n").values()))
        .containsExactly("Acme");
  }

  @Test
  void namesFillColumnsThatKeysAndChecksRead() {
    Book book = new Book("Shop 7").row("Line", "Amount").row("Fees", 10).row("Rent", 25);
    book.sheet("Shop 8").row("Line", "Amount").row("Fees", 11).row("Rent", 99);
    Load load =
        Load.contract(
                """
                key: [shop, line]
                checks: {small: amount < shop * 10}
                columns:
                  line: string
                  amount: long
                  shop: {type: long, in_sheet: '(\\d+)'}
                  region: {in_path: '^(\\w+)/'}
                """)
            .file("north/a.xlsx", book.bytes());

    assertThat(load.rows())
        .containsExactly("Fees|10|7|north", "Rent|25|7|north", "Fees|11|8|north");
    assertThat(load.errors()).containsExactly("B3 small");
  }

  @Test
  void aComputedValueIsNeverRoundedToFit() {
    Load load =
        Load.contract(
                """
                columns:
                  due: {type: date, compute: sent + days(30)}
                  third: {type: double, compute: 1 / units}
                  each: {type: "decimal(9,2)", compute: 1 / units}
                  sent: date
                  units: long
                """)
            .csv("Sent,Units\n2025-01-01,4\n2025-01-02,3\n2025-01-03,0\n");

    assertThat(load.rows()).containsExactly("2025-01-31|0.25|0.25|2025-01-01|4");
    assertThat(load.errors()).containsExactly("null type", "B4 compute", "B4 compute");
  }

  @Test
  void aComputedColumnReadsUnpivotedValuesAndLabels() {
    Load load =
        Load.contract(
                """
                unpivot: {keep: line, names: region, value: shown}
                columns:
                  amount: {type: long, compute: shown * scale}
                  scale: {type: long, label: Scale}
                  line: string
                  shown: long
                """)
            .file("a.csv", "Scale:,1000\n\nLine,North,South\nFees,1,2\nRent,4,7\n".getBytes(UTF_8));

    assertThat(load.rows()).hasSize(4).contains("1000|1000|Fees|1|North", "7000|1000|Rent|7|South");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          columns: {a: {in_path: 'Sales_.*'}}                                   | put the wanted part in brackets
          columns: {a: {in_path: '(x'}}                                         | missing closing )
          columns: {a: {label: A, cell: B2}}                                    | "cell" fills this column already
          columns: {a: {label: A, aliases: B}}                                  | "label" fills this column already
          columns: {a: {compute: b}, b: long}                                   | "a" needs a type
          columns: {a: {type: date, compute: b}, b: long}                       | expected type
          columns: {a: {type: long, compute: a * 2}}                            | it reads itself
          columns: {a: {type: long, compute: b}, b: {type: long, compute: 1}}   | it must stand above
          columns: {a: {type: long, sensitive: hash}}                           | needs a column of type string
          columns: {a: {sensitive: mask}}                                       | hash
          columns: {a: {sensitive: hash, in_path: '(a)'}}                       | stored with every row
          key: a; columns: {a: {sensitive: drop}}                               | the table lacks it
          expect: {every: day, for_each: a}; columns: {a: {sensitive: drop}}    | the table lacks it
          columns: {a: {label: Unit}, b: {label: "unit:"}}                      | fills "a" already
          split: {"--": {separator: x, into: [a, b]}}                           | it names no header
          split: {source_file: {separator: _, into: [a, b]}}                    | in_path
          split: {c: {separator: x, into: [a, b]}}; columns: {c: {cell: B1}}    | another setting fills this column
          split: {C: {separator: x, into: [a, b]}}; columns: {c: {label: C}}    | another setting fills this column
          split: {C: {separator: x, into: a}, "c ": {separator: y, into: b}}    | split already
          """)
  void aSettingThatCannotWorkIsAnErrorWithItsLine(String yaml, String message) {
    assertThatThrownBy(() -> Load.contract(yaml.replace("; ", "\n")))
        .hasMessageStartingWith("sheetberg.yaml:4: ")
        .hasMessageContaining(message);
  }
}
