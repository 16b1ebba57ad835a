package io.sheetberg.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewsTest extends SiteTest {
  @Test
  void aViewIsATableAndMayReadALaterView() {
    site.deliver("sales 2025-01.csv", items("a,1", "b,2"));
    site.configure(
        """
        views:
          yearly: with months as (from monthly) select sum(amount) as amount from months
          monthly: select source_period, sum(amount) as amount from sales group by 1;
          large: with sales as (from sales where amount > 1) select item from sales
          steps: with recursive steps as (select 1 n union all select n + 1 from steps where n < 2) from steps
          broken: select price from sales
        """);

    assertThat(site.run("sql", "--format", "csv", "from yearly").out()).isEqualTo("amount\n3\n");
    assertThat(site.run("sql", "--format", "csv", "from large, steps order by n").out())
        .isEqualTo("item,n\nb,1\nb,2\n");
    assertThat(site.run("sql", "show tables").out()).contains("monthly", "yearly", "sales");
    assertThat(site.run("sql", "select 1 as broken").status()).isZero();
    assertThat(site.run("sql", "from broken").err()).contains("views.broken", "price");
    assertThat(site.run("sql", "from montly").err()).contains("monthly");
    assertThat(site.run("status").out()).contains("views.broken", "price").doesNotContain("yearly");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {v: selec 1}               | syntax error
          {v: drop table sales}      | one SELECT statement
          {v: select 1; select 2}    | one SELECT statement
          {v: from w, w: from v}     | v reads w reads v
          {ingest_v: select 1}       | ingest_
          {Monthly: select 1}        | lower-case
          """)
  void aWrongViewStopsEveryCommandBeforeItRuns(String views, String cause) {
    site.configure("views: " + views + "\n");

    CommandResult outcome = site.run("ingest");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("views.", cause);
  }

  @Test
  void createViewIsRefusedBecauseNothingWouldKeepIt() {
    site.deliver("sales.csv", items("a,1"));

    CommandResult outcome = site.run("sql", "/* keep */ CREATE OR REPLACE VIEW v AS from sales");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("`views` in sheetberg.yaml");
    assertThat(site.run("sql", "create or replace view sales as select 1").err())
        .contains("`views` in sheetberg.yaml");
  }
}
