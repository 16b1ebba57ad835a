package io.sheetberg.draft;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class ApplyTest extends SiteTest {
  @Test
  void joinsAFeedUnderTheNamesInUseAndDropsWhatIsLeft() throws IOException {
    String mine = "# Mine.\ntables:\n  rates: {files: 'rates*'}  # Mine too.\n";
    site.configure(mine);
    site.deliver("rates.csv", "Code,Rate\nx,1\n");
    site.deliver("spend 2025-01.csv", "Payee,Net amount,Kind\na,1,x\n");
    site.deliver("spend 2025-02.csv", "Payee,Net amt,Kind\nb,2,x\n");
    site.deliver("spend 2025-03.csv", "Payee,Net amt,Kind\nc,3,x\n");
    site.deliver("spend list 2025-04.csv", "Payee,NetAmount,Kind\nd,4,x\n");
    site.table("spend").updateSchema().addColumn("my_note", Types.StringType.get()).commit();

    String out = apply();

    assertThat(site.rows("spend", "payee", "net_amount"))
        .containsExactly("a|1", "b|2", "c|3", "d|4");
    assertThat(out)
        .contains(
            "no file feeds: spend_list, spend_list_invalid.",
            "of spend that no file fills: net_amt.");
    assertThat(site.warehouse().tableNames())
        .contains("rates", "spend_invalid")
        .doesNotContain("spend_list");
    assertThat(site.warehouse().filesOf("spend_list")).isEmpty();
    assertThat(site.table("spend").schema().findField("my_note")).isNotNull();
    String yaml = Files.readString(site.configFile());
    assertThat(yaml).contains(mine);
    assertThat(apply()).contains("no contract to add");
    assertThat(site.configFile()).hasContent(yaml);
  }

  @Test
  void declaresNoTypeThatRejectsARecordEvenOfAFileThatHasLeft() {
    site.configure("");
    String head = "Payee,Amount,Units\n";
    site.deliver(
        "fees 2025-01.csv",
        Landing.table(head.strip(), n -> "p" + n + "," + n + "," + (n == 5 ? "tbc" : n)));
    site.deliver("fees 2025-02.csv", head + "q,1.5,2\n");
    site.deliver("fees 2025-03.csv", head + "r,2,3\n");
    site.delete("fees 2025-01.csv");
    site.delete("fees 2025-02.csv");

    apply();

    assertThat(site.rows("fees", "payee", "amount")).hasSize(14).contains("q|1.50", "p5|5.00");
  }

  @Test
  void givesEachTableOfASheetItsOwnContractByItsCaption() {
    site.configure("");
    String sheet =
        """
        %1$s,,,%2$s,
        County,%3$s 2025 Sales,,County,%3$s 2025 Sales
        Adams,%4$s,,Adams,%5$s
        Bent,70,,Bent,70
        Crowley,25,,Crowley,25
        """;
    site.deliver(
        "takings 2025-01.csv", sheet.formatted("Trade counter", "Web shop", "January", 11, 9));
    site.deliver(
        "takings 2025-02.csv", sheet.formatted("Trade counter", "Web shop", "February", 12, 9));

    apply();
    site.deliver(
        "takings 2025-03.csv", sheet.formatted("1. Web Shop", "2. Trade counter", "March", 9, 13));

    assertThat(site.rows("takings_trade_counter", "county", "sales"))
        .hasSize(9)
        .contains("Adams|11", "Adams|12", "Adams|13");
    assertThat(site.rows("takings_web_shop", "sales")).hasSize(9).containsOnly("9", "70", "25");
  }

  @Test
  void keepsTheTableAboveItsOwnAndTheNameThatACaptionGave() {
    site.configure("");
    String sites = "Sites\nSite,Use,Area\na,x,41\nb,y,52\nc,z,17\n\n\n";
    String vans = "Vans\nDepot,Make,Miles\nn,x,%s\ns,y,70\ne,z,25\nw,z,33\n";
    site.deliver("pack 2025-01.csv", sites + vans.formatted(11));
    site.deliver("pack 2025-02.csv", vans.formatted(12));
    site.deliver("pack 2025-03.csv", vans.formatted(13));

    assertThat(apply()).contains("sheetberg.yaml: pack_vans.");

    assertThat(site.rows("pack_vans", "depot")).hasSize(12);
    assertThat(site.rows("ingest_sheets", "source_file", "rows_valid"))
        .contains("pack 2025-01.csv|3");
  }

  @Test
  void unpivotsPeriodsAsTheNewestFileStatesThem() {
    site.configure("");
    site.deliver("Costs 2025-02.csv", "Account,Jan-25,Feb-25,YTD\nRent,10,20,30\nPower,1,2,3\n");
    site.deliver(
        "Costs 2025-03.csv",
        "Account,February 2025,March 2025,Variance\nRent,21,40,19\nPower,2,4,2\n");

    apply();

    assertThat(site.rows("costs", "period", "account", "amount"))
        .containsExactly(
            "2025-01|Power|1.00",
            "2025-01|Rent|10.00",
            "2025-02|Power|2.00",
            "2025-02|Rent|21.00",
            "2025-03|Power|4.00",
            "2025-03|Rent|40.00");
  }

  @Test
  void letsNoBranchReplaceAnothersPeriods() {
    site.configure("");
    for (String town : new String[] {"Leeds", "York", "Hull", "Bath"}) {
      site.deliver(
          "costs/" + town + " 2025-02.csv", "Account,Jan-25,Feb-25\n" + town + " rent,10,20\n");
    }

    apply();

    assertThat(site.rows("costs", "sender", "period", "amount"))
        .hasSize(8)
        .contains("York|2025-01|10.00", "Bath|2025-01|10.00");
  }

  @Test
  void namesEachOfTwoEqualHeaders() {
    site.configure(
        "tables: {t: {files: '*', columns: {amount: long, credit: {type: long, aliases: [amount_1]}}}}");
    site.deliver("t.csv", "Town,Amount,Amount\na,1,2\nb,3,4\n");

    assertThat(site.rows("t", "amount", "credit")).containsExactly("1|2", "3|4");
  }

  private String apply() {
    CommandResult outcome = site.run("draft", site.landing().toString(), "--apply");
    assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
    return outcome.out();
  }
}
