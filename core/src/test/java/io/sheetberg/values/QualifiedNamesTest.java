package io.sheetberg.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QualifiedNamesTest {

  @ParameterizedTest
  @CsvSource({
    "Sites EOFY22.csv, sites",
    "Sites FY23 YTD.csv, sites",
    "SitesYTD_2025-03.csv, sites",
    "Sites year end 2024.csv, sites",
    "Sites Year-End 2024.csv, sites",
    "Sites year ended 30 June 2024.csv, sites",
    "Sites month ending March 2025.csv, sites",
    "Sites year to date March 2025.csv, sites",
    "Sites to date.csv, sites",
    "Sites 2024 cumulative.csv, sites",
    "Sites 2024 full year.csv, sites",
    "Sites YE 2024.csv, sites",
    "Sites Jahresende 2024.csv, sites",
    "Sites fin d’année 2024.csv, sites",
    "Sites week ending 2025-03-09.csv, sites",
    "Sites v100.csv, sites",
    "West End 2024.csv, west_end",
    "sites/YTD/2025-03.csv, sites_ytd",
    "in/2025-03.zip/Sites.csv, in_sites"
  })
  void leavesOutWhatOnlyQualifiesThePeriod(String path, String table) {
    assertThat(SourceName.of(path).table("")).isEqualTo(table);
  }

  @Test
  void aQualifierStaysOnlyWhereTwoSheetsWouldCountOnePeriodTwice() {
    SourceName month = SourceName.of("Pack 2025-03.xlsx", List.of("Sales", "Sales YTD"));
    SourceName years = SourceName.of("Pack.xlsx", List.of("FY22", "FY23 YTD"));

    assertThat(month.table("Sales YTD")).isEqualTo("pack_sales_ytd");
    assertThat(years.table("FY23 YTD")).isEqualTo("pack");
  }

  @Test
  void aContainerGivesAPeriodOnlyToAMemberWithoutOne() {
    assertThat(SourceName.of("Mail 2025-04-02.eml/North.csv").period("", null, null))
        .hasToString("2025-04-02");
    assertThat(SourceName.of("Mail 2025-04-02.eml/North 2025.csv").period("", null, null))
        .hasToString("2025");
  }

  @Test
  void aHundredthRevisionComesAfterTheNinetyNinthAndBeforeTheFinal() {
    assertThat(SourceName.of("a v100.csv").revisionRank())
        .isBetween(
            SourceName.of("a v99.csv").revisionRank(), SourceName.of("a final.csv").revisionRank());
  }
}
