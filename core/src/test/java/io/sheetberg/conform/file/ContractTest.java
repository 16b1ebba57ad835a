package io.sheetberg.conform.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.conform.result.ColumnStatistics;
import org.junit.jupiter.api.Test;

class ContractTest {
  private static final String LOANS =
      """
      key: [account]
      raw: true
      skip_when: status == "test"
      columns:
        account: {type: string, aliases: [A/C No], required: true, pattern: '\\d{3}'}
        balance: {type: "decimal(18,2)", aliases: ["FY* Bal"], minimum: 0}
        status: {type: string, enum: [open, closed]}
        opened: date
        closed: date
      checks:
        in_order: closed >= opened
      """;
  private static final String TWO_HEADERS =
      "columns: {name: string, amount: {type: double, aliases: [Amt], required: %s}}";

  @Test
  void everyRecordIsValidInvalidOrSkippedAndRaw() {
    Load load =
        Load.contract(LOANS)
            .csv(
                """
                Status,A/C  NO.,FY25 Bal,Opened,Closed,Branch
                open,001,10.5,2020-01-01,,East
                lost,2,-4,2021-01-01,2020-01-01,East
                open,001,10.50,2020-01-01,,East
                open,001,99,2020-01-01,,East
                test,nonsense,x,,,East
                open,,7,2020-01-01,,East
                """);

    assertThat(load.tables.get("t")).containsExactly("001|10.50|open|2020-01-01|null|East");
    assertThat(load.errors())
        .containsExactly(
            "B3 pattern", "C3 minimum", "A3 enum", "E3 in_order", "B5 key", "B7 required");
    assertThat(load.invalid.get(1).reason()).contains("row 2 has the same key", "\"001\"");
    assertThat(load.skipped)
        .containsExactly(
            "4 duplicate: open | 001 | 10.50 | 2020-01-01 | East",
            "6 filtered: test | nonsense | x | East");
    assertThat(load.tables.get("t_raw")).hasSize(6).contains("test|nonsense|x|null|null|East");
    assertThat(load.sheet().rowsSkipped()).isEqualTo(2);
    assertThat(load.sheet().statistics())
        .contains(
            new ColumnStatistics("balance", 0, "10.50", "10.50", 10.5, 102.0, 0, null),
            new ColumnStatistics("closed", 1, null, null, null, null, 0, null));
  }

  @Test
  void aKeySpansTheSheetsOfOnePeriod() {
    Book book = new Book("North").row("id", "amount").row("a", 1).row("Aa", 2);
    book.sheet("South").row("amount", "id").row(1, "a").row(3, "Aa").row(2, "BB");
    book.sheet("Feb 2025").row("id", "amount").row("a", 1).row("b", 5);
    Load load = Load.contract("key: [id]\ncolumns: {id: string, amount: long}").xlsx(book);

    assertThat(load.rows()).containsExactly("a|1", "Aa|2", "BB|2", "a|1", "b|5");
    assertThat(load.skipped).containsExactly("2 duplicate: 1 | a");
    assertThat(load.reason()).contains("row 3 of an earlier sheet");
  }

  @Test
  void aKeyFindsEveryRepeatAmongMany() {
    StringBuilder csv = new StringBuilder("id,amount\n");
    for (int row = 0; row < 30_000; row++) {
      csv.append("k").append(row % 20_000).append(",7.5\n");
    }
    Load load = Load.contract("key: [id]").csv(csv.toString());

    assertThat(load.rows()).hasSize(20_000);
    assertThat(load.skipped).hasSize(10_000);
  }

  @Test
  void twoHeadersForOneColumnHaveFourOutcomes() {
    String optional = TWO_HEADERS.formatted("false");
    String conflict = "Name,Amount,Amt\na,1,1\nb,5,3\n";
    Load equal = Load.contract(optional).csv("Name,Amount,Amt\na,1,1.0\nb,5,5\n");
    Load merged = Load.contract(optional).csv("Name,Amount,Amt\na,1,\nb,-,3\nc,7,7\n");
    Load apart = Load.contract(optional).csv(conflict);
    Load held = Load.contract(TWO_HEADERS.formatted("true")).csv(conflict);

    assertThat(equal.rows()).containsExactly("a|1", "b|5");
    assertThat(equal.events("column_duplicate")).singleElement().asString().contains("dropped");
    assertThat(merged.rows()).containsExactly("a|1", "b|3", "c|7");
    assertThat(merged.events("column_duplicate")).singleElement().asString().contains("merged");
    assertThat(apart.rows()).containsExactly("a|1|1", "b|5|3");
    assertThat(apart.columns()).endsWith("amount_1 double");
    assertThat(apart.result().held()).isNull();
    assertThat(held.result().held())
        .contains("B3 is \"5\" but C3 is \"3\"", "Remove the wrong one");
  }

  @Test
  void newColumnsAreAddedIgnoredOrHeld() {
    String csv = "Name,Extra\na,1\nb,5\n";
    String contract = "columns: {name: string, absent: long}\nnew_columns: ";

    Load added = Load.contract(contract + "add").csv(csv);
    assertThat(added.rows()).containsExactly("a|null|1", "b|null|5");
    assertThat(added.events("column_missing")).singleElement().asString().contains("absent");
    assertThat(Load.contract(contract + "ignore").csv(csv).columns())
        .containsExactly("name string", "absent long");
    assertThat(Load.contract(contract + "hold").csv(csv).result().held())
        .contains("\"Extra\" in column B", "new_columns: hold");
  }

  @Test
  void missingValuesReplaceTheUsualMarks() {
    Load load =
        Load.contract("missing_values: [none, -999]\ncolumns: {name: string, value: double}")
            .xlsx(
                new Book("Sheet1")
                    .row("name", "value")
                    .row("a", 4)
                    .row("NONE", -999)
                    .row("c", "n/a")
                    .row("d", 6));

    assertThat(load.rows()).containsExactly("a|4", "null|null", "d|6");
    assertThat(load.errors()).containsExactly("B4 type");
  }

  @Test
  void fillDownRepeatsTheValueAbove() {
    Load load =
        Load.contract("columns: {team: {type: string, fill_down: true}, name: string}")
            .csv("Team,Name,Goals\nred,a,1\n,b,5\nblue,c,2\n,d,9\n");

    assertThat(load.rows()).containsExactly("red|a|1", "red|b|5", "blue|c|2", "blue|d|9");
  }

  @Test
  void splitTakesTheDateFromAnywhere() {
    Load load =
        Load.contract(
                """
                split: {Session: {separator: "/", into: [day, city, school]}}
                columns: {day: date, city: string, school: {type: string, strip: ' \\(\\d+\\)$'}}
                """)
            .csv(
                """
                Session,Fee
                INV004212 March 2025 / Perth / Bay College (5),10
                13/04/2025 / Hobart / Hill School,40
                03/04/2025 Harbour School,20
                Planning day,35
                """);

    assertThat(load.rows())
        .containsExactly(
            "2025-03-12|Perth|Bay College|10",
            "2025-04-13|Hobart|Hill School|40",
            "2025-04-03|null|03/04/2025 Harbour School|20",
            "null|null|Planning day|35");
  }

  @Test
  void unpivotGivesARecordForEachValue() {
    Book book = new Book("Return").row("Entity", "Acme").row();
    book.row("Line", "North", "", "South").row("", "Actual", "Budget", "Actual", "Budget");
    book.merge("A3:A4").merge("B3:C3").merge("D3:E3");
    book.row("Rent", 1, 2, "", 4).row("Fuel", 5, "lots", 17, "");
    Load load =
        Load.contract(
                """
                unpivot: {keep: [line], names: [region, measure], value: amount}
                columns: {entity: {type: string, cell: B1}, line: string, region: string,
                  measure: string, amount: double}
                """)
            .xlsx(book);

    assertThat(load.rows())
        .containsExactly(
            "Acme|Rent|North|Actual|1",
            "Acme|Rent|North|Budget|2",
            "Acme|Rent|South|Budget|4",
            "Acme|Fuel|North|Actual|5",
            "Acme|Fuel|South|Actual|17");
    assertThat(load.errors()).containsExactly("C6 type");
    assertThat(load.invalid.get(0).column()).isEqualTo(3);
  }

  @Test
  void aCutOffLineIsInvalidAndALongKeepsEveryDigit() {
    String lines =
        """
        {"device": {"id": "a"}, "watts": 9223372036854775807}
        {"device": {"id":
        {"device": {"id": "c"}, "watts": 18446744073709551616}
        """;
    Load load =
        Load.contract("columns: {device_id: string, watts: long}")
            .file("events.jsonl", lines.getBytes(UTF_8));

    assertThat(load.rows()).containsExactly("a|9223372036854775807");
    assertThat(load.errors()).containsExactly("null malformed", "B3 type");
  }
}
