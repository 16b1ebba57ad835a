package io.sheetberg.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SALES_202301.xlsx                    |             | sales            | 2023-01
          salesjan2023.xlsx                    |             | sales            | 2023-01
          SalesJuly2023Final.xlsx              |             | sales            | 2023-07
          Myanmar2023.xlsx                     |             | myanmar          | 2023
          nr_2017-01.csv.gz                    |             | nr               | 2017-01
          sales 2025M03.csv                    |             | sales            | 2025-03
          Umsatz März 2025.xlsx                | Tabelle1    | umsatz           | 2025-03
          Data set 2023.xlsx                   |             | data_set         | 2023
          2023 Sales April.xlsx                |             | sales            | 2023-04
          2025-03 March sales.xlsx             |             | sales            | 2025-03
          2025/03/31/sales.csv                 |             | sales            | 2025-03-31
          sales/year=2025/month=03/a.csv       |             | sales_a          | 2025-03
          sales/2025/03 March.xlsx             |             | sales            | 2025-03
          2015/Trips 09 - December.xls         |             | trips            | 2015-12
          2025/Sales 5 March.xlsx              |             | sales            | 2025-03-05
          Sales March.xlsx                     | 2025        | sales            | 2025-03
          Sales March 2025.xlsx                | Mar 15      | sales            | 2025-03-15
          Sales 2025.xlsx                      | Dec 24      | sales            | 2024-12
          Plan Jan 2025.xlsx                   | Dec         | plan             | 2025-12
          W2 2024.xlsx                         |             | w2               | 2024
          Fees 2025 + Costs.xlsx               |             | fees_costs       | 2025
          2025 + 2026.xlsx                     |             | data             | 2025
          Sales.xlsx                           | Jan         | sales            |
          Stock as at 31 March 2025.xlsx       |             | stock            | 2025-03-31
          Stock March 31st, 2025.xlsx          |             | stock            | 2025-03-31
          stock31Mar25.xlsx                    |             | stock            | 2025-03-31
          stock 31.03.25.xlsx                  |             | stock            | 2025-03-31
          stock_03312025.xlsx                  |             | stock            | 2025-03-31
          stock_20250331_101500.csv            |             | stock            | 2025-03-31
          stock 2025-03-31T10-15-00Z.csv       |             | stock            | 2025-03-31
          2025/04/stock 03-04-2025.csv         |             | stock            | 2025-04-03
          stock 03-04-2025.csv                 |             | stock            |
          Table 1 March 2025.xlsx              |             | table_1          | 2025-03
          Table_10_2023.xlsx                   |             | table_10         | 2023
          Sales v2 March 2025.xlsx             |             | sales            | 2025-03
          Sales 2025Q3.xlsx                    |             | sales            | 2025-Q3
          Sales 3Q25.xlsx                      |             | sales            | 2025-Q3
          Sales 2nd quarter 2025.xlsx          |             | sales            | 2025-Q2
          Sales Q1 FY26.xlsx                   |             | sales            | FY2026
          Sales Oct-Dec 2025.xlsx              |             | sales            | 2025-Q4
          Sales Jan-Aug 2025.xlsx              |             | sales            | 2025
          Sales Apr-Mar 2025.xlsx              |             | sales            | FY2025
          sales-apr2017-mar2018.ods            |             | sales            | FY2018
          Trees_Apr10_Sep18.xlsx               |             | trees            |
          Sales 2025-01-01 to 2025-01-31.csv   |             | sales            | 2025-01
          sales_20250106-20250112.csv          |             | sales            | 2025-01-12
          Sales 1985-2017.xlsx                 |             | sales            |
          Sales week 12 2025.xlsx              |             | sales            | 2025-03-23
          Sales 2025-W12.xlsx                  |             | sales            | 2025-03-23
          Sales 2026-W53.xlsx                  |             | sales            | 2027-01-03
          Sales KW01 2025.xlsx                 |             | sales            | 2025-01-05
          Sales 2025.xlsx                      | Week 13     | sales            | 2025-03-30
          2025/03/Sales wk 12.xlsx             |             | sales            | 2025-03-23
          Sales March 2025 week 2.xlsx         |             | sales            | 2025-03
          Sales H1 2025.xlsx                   |             | sales            | 2025-06
          Sales 2025H2.xlsx                    |             | sales            | 2025-12
          Sales 2025-03.xlsx                   | H1          | sales            | 2025-03
          Sales 2025-01 run 2025-02-03.xlsx    |             | sales_run        | 2025-01
          Budget 23-24.xlsx                    |             | budget           | FY2024
          Budget FY2324.xlsx                   |             | budget           | FY2024
          Budget FY2021.xlsx                   |             | budget           | FY2021
          Budget FY 2011-12.xlsx               |             | budget           | FY2012
          Budget 201819.xlsx                   |             | budget           | FY2019
          Budget 1999-00.xlsx                  |             | budget           | FY2000
          Pupils d180_2017_18.xlsx             | Sheet 1     | pupils_d180      | FY2018
          Staff, 2019-2020.xlsx                | YR2020.ALL  | staff_all        | FY2020
          Spend Oct 2018.xlsx                  | 2018-19     | spend            | 2018-10
          Spend 2018-19.xlsx                   | April       | spend            | FY2019
          Spend 2025-03.xlsx                   | 2025        | spend            | 2025-03
          Spend 2025-03.xlsx                   | 2024        | spend            | 2024
          Ages 18-19.xlsx                      |             | ages_18_19       |
          Sales by store 2019.xlsx             |             | sales_by_store   | 2019
          sales/Monthly Sales.xlsx             | Sales       | sales_monthly    |
          Region 1.xlsx                        | Table 1     | region_1_table_1 |
          Costs and Fees.xlsx                  | Fees        | costs_and_fees_fees |
          Fixed assets.xlsx                    |             | fixed_assets     |
          """)
  void namesTheTableAndThePeriod(String path, String sheet, String table, String period) {
    String name = Objects.requireNonNullElse(sheet, "");
    SourceName source = SourceName.of(path, List.of(name));
    assertThat(Objects.toString(source.period(name, null, null), null)).isEqualTo(period);
    assertThat(source.table(name)).isEqualTo(table);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Table 1",
        "hist01z1",
        "6202021",
        "CGN0503",
        "Store 1042",
        "branch_b1950x",
        "Store 2019",
        "PO 202301",
        "est12us",
        "Table 1.2.10",
        "hosb3018",
        "Top 100",
        "spending_02",
        "Spotify23",
        "Summary 12"
      })
  void aNumberThatIsNoPeriodGivesNone(String name) {
    assertThat(SourceName.of(name + ".xlsx").period("", null, null)).isNull();
  }

  @Test
  void theNamesBesideAShortSpanSettleIt() {
    assertThat(SourceName.of("a 2011-12.xls").period("", null, null)).hasToString("2011-12");
    assertThat(SourceName.of("a 2011-12.xls").period("", Period.Kind.FISCAL_YEAR, null))
        .hasToString("FY2012");
    assertThat(SourceName.of("a.xls", List.of("2011-12", "2012-13")).period("2011-12", null, null))
        .hasToString("FY2012");
    assertThat(SourceName.shortSpanAmong(List.of("a/2011-12.xls", "a/2010-11.xls")))
        .isEqualTo(Period.Kind.FISCAL_YEAR);
    assertThat(SourceName.shortSpanAmong(List.of("2011-12.xls", "2011-11.xls", "2012-13.xls")))
        .isEqualTo(Period.Kind.MONTH);
    assertThat(SourceName.shortSpanAmong(List.of("2011-12.xls", "notes.txt"))).isNull();
  }

  @Test
  void theLocaleSettlesADay() {
    SourceName source = SourceName.of("stock 03-04-2025.csv");
    assertThat(source.period("", null, Locale.UK)).hasToString("2025-04-03");
    assertThat(source.period("", null, Locale.US)).hasToString("2025-03-04");
  }

  @Test
  void sheetsStayApartWhenTheFilesNameWouldMergeThem() {
    SourceName years = SourceName.of("Finance 2025-06.xlsx", List.of("FY25", "FY26"));
    assertThat(years.period("FY25", null, null)).hasToString("FY2025");
    SourceName regions = SourceName.of("North South.xlsx", List.of("North", "South"));
    assertThat(regions.table("North")).isNotEqualTo(regions.table("South"));
    SourceName stages = SourceName.of("Budget.xlsx", List.of("Draft", "Final"));
    assertThat(stages.table("Draft")).isEqualTo("budget_draft");
    SourceName housing = SourceName.of("Housing 2025.xlsx", List.of("H1", "H2", "H3"));
    assertThat(housing.period("H1", null, null)).hasToString("2025");
    SourceName survey = SourceName.of("Survey 2025.xlsx", List.of("Q1", "Q2", "Q5"));
    assertThat(survey.table("Q1")).isEqualTo("survey_q1");
    assertThat(survey.period("Q1", null, null)).hasToString("2025");
  }

  @Test
  void aMarkedFolderHoldsVersionsToo() {
    SourceName draft = SourceName.of("draft/sales.xlsx");
    SourceName last = SourceName.of("Final/sales.xlsx");
    assertThat(draft.family()).isEqualTo(last.family());
    assertThat(draft.revisionRank()).isLessThan(last.revisionRank());
  }

  @Test
  void versionsShareAFamilyAndRankInOrder() {
    List<SourceName> versions =
        Stream.of(
                "Sales_2025-01 DRAFT.xlsx",
                "Sales_2025-01.xlsx",
                "Copy of sales 2025-01.xls",
                "Sales_2025-01 - Copy - Copy.xlsx",
                "Sales_2025-01 (2).csv",
                "Sales_2025-01_v2.xlsx",
                "Sales_2025-01 v2.1.xlsx",
                "Sales v10 2025-01.xlsx",
                "Sales_2025-01_FINAL.xlsx",
                "Sales_2025-01 final v2.xlsx")
            .map(name -> SourceName.of("eu/" + name))
            .toList();
    assertThat(versions).extracting(SourceName::family).containsOnly("eu/sales 2025 01");
    assertThat(versions).extracting(SourceName::revisionRank).isSorted().doesNotHaveDuplicates();
    assertThat(versions)
        .filteredOn(version -> !version.hasRevisionMark())
        .containsExactly(versions.get(1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Nov23",
        "Fixed assets",
        "New York",
        "Rev 2025",
        "Finalists",
        "TV2",
        "Copy paper",
        "Sales (2024)"
      })
  void anOrdinaryWordIsNoMark(String name) {
    assertThat(SourceName.of(name + ".xlsx").hasRevisionMark()).isFalse();
  }

  @Test
  void periodsSortInTimeAndFollowEachOther() {
    List<Period> periods =
        Stream.of("2024-12", "2024-Q4", "2024", "2025-02-28", "FY2025").map(Period::parse).toList();
    assertThat(periods).isSorted();
    assertThat(periods)
        .extracting(period -> period.next().toString())
        .containsExactly("2025-01", "2025-Q1", "2025", "2025-03-01", "FY2026");
    assertThat(Period.parse("FY1920")).isEqualTo(Period.fiscalYear(1920));
    assertThat(Period.parse("sales 2024")).isNull();
  }

  @Test
  void findsAnyMonthInAnySpellingAmongOtherWords() {
    Random random = new Random(5);
    List<String> spellings =
        List.of(
            "yyyy-MM",
            "yyyyMM",
            "yyyy_MM",
            "MM-yyyy",
            "MM.yyyy",
            "MMM-yy",
            "MMMyy",
            "MMMM yyyy",
            "MMMMyyyy",
            "yyyy MMMM");
    List<String> frames =
        List.of(
            "Sales %s.xlsx",
            "%s_sales.csv",
            "sales%s.xls",
            "SALES-%s (1).xlsx",
            "sales/%s/Sales v3.ods",
            "Sales for %s final.xlsx");
    for (int round = 0; round < 3000; round++) {
      LocalDate month = LocalDate.of(1990 + random.nextInt(50), 1 + random.nextInt(12), 1);
      String spelling = spellings.get(random.nextInt(spellings.size()));
      String path =
          frames
              .get(random.nextInt(frames.size()))
              .replace("%s", DateTimeFormatter.ofPattern(spelling, Locale.US).format(month));
      SourceName source = SourceName.of(path);
      assertThat(source.period("", null, null))
          .as(path)
          .isEqualTo(Period.month(month.getYear(), month.getMonthValue()));
      assertThat(source.table("Sheet1")).as(path).isEqualTo("sales");
    }
  }

  @Test
  void leavesOutACopysMarkAndAReportToolsSheetName() {
    assertThat(SourceName.of("copy-of-sales-2025-01.xlsx").table("Page1_1")).isEqualTo("sales");
  }
}
