package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files like those in bug reports against other loaders, each named by its GitHub issue. */
class PublicReportsTest {
  static Stream<Arguments> reports() {
    return Stream.of(
        report(
            "apple/turicreate#1692",
            "k, n\n\"a\", 1\n\"b, 2\n\"c\", 3\n",
            "a|1",
            "c|3",
            "! 3 malformed"),
        report("turi-code/SFrame#23", "k,n\n" + "a,1\n".repeat(9) + "b,9a\n", "a|1", "! 11 type"),
        report(
            "semantic-reasoning/wirelog#1005",
            "k,n\n88888888888888888888888,7\n8,9\n",
            "88888888888888888888888|7",
            "8|9"),
        report("NVIDIA/cudf#659", "x,n\n1.5, 1\n12.25, 2\n", "1.5|1", "12.25|2"),
        report(
            "red/red#5644",
            "k\ttitle\tn\na\t\"bad call\" on start\t1\nb\tfine\t2\n",
            "a|\"bad call\" on start|1",
            "b|fine|2"),
        report(
            "petterreinholdtsen/battery-status#15",
            "k,x,n\n" + "a,1,2\n".repeat(40) + "b,3\0\0c,4,5\nd,6,7\n",
            "a|1|2",
            "d|6|7",
            "! 42 malformed"),
        report(
            "im-anishraj/arnio#1394", "k,n\n" + "a,1\n".repeat(300) + "b,\0" + "4\n", "a|1", "b|4"),
        report(
            "turi-code/SFrame#41",
            "k,at\na,Tue Mar 04 12:38:00 PST 2025\nb,Mon Jun  2 08:00:00 2025\n",
            "a|2025-03-04T20:38:00",
            "b|2025-06-02T08:00:00"),
        report(
            "sosedoff/pgweb#163",
            "k,at\na,2025-06-22 01:48:14.5 +0000 +0000\nb,2025-06-22 03:00:00 +0200 CEST\n",
            "a|2025-06-22T01:48:14.5",
            "b|2025-06-22T01:00:00"),
        report("nocodb/nocodb#6917", "k,on\na,\"November 4, 2024\"\n", "a|2024-11-04"),
        report(
            "firefly-iii/firefly-iii#1087",
            "k,n\na,€(60.25)\nb,(€80.50)\nc,€1.25\n",
            "a|-60.25",
            "b|-80.5",
            "c|1.25"),
        report(
            "firefly-iii/firefly-iii#1938",
            "Umsätze;\nName;Muster;\nBank;12345;\n\nTag;Art;Betrag (€);\n27.11.2024;Miete;-2.000,00 €;\n28.11.2024;Strom;-750,00 €;\n",
            "2024-11-27|Miete|-2000",
            "2024-11-28|Strom|-750"),
        report("actualbudget/actual#2374", "k,n\na,-4.000\nb,-1.500\n", "! 2 type", "! 3 type"),
        report("actualbudget/actual#2143", "k;n\na;2.000\nb;2.222,22\n", "a|2000", "b|2222.22"),
        report(
            "actualbudget/actual#5020",
            "k;n\na;\" -210.7 €\"\nb;\" -16.62 €\"\n",
            "a|-210.7",
            "b|-16.62"),
        report(
            "securo-finance/securo#665",
            "k,n\na,\"35,000\"\nb,\"₦1,700.00\"\nc,\"NGN 2,100.50\"\n",
            "a|35000",
            "b|1700",
            "c|2100.5"),
        report("vandenbroucke/monefy-web#6", "k,n\na,8 000\nb,250\n", "a|8000", "b|250"),
        report(
            "uniVocity/univocity-parsers#305",
            "#made on a Monday\r\n#export\r\nk;n;host\r\na;1.5E+8;x\r\nb;250;x\r\n",
            "a|150000000|x",
            "b|250|x"),
        report(
            "bis-med-it/pysdmx#460",
            "k,label,n\na,Goods|Services|Net,1\nb,Goods|Services|Gross,2\n",
            "a|Goods|Services|Net|1",
            "b|Goods|Services|Gross|2"),
        report(
            "tilo/smarter_csv#345",
            "k\tlot\na\t0012345678E590003\nb\t0012345678DD90005\n",
            "a|0012345678E590003",
            "b|0012345678DD90005"),
        report("dust-tt/dust#29259", "k,part\na,41E0120\nb,41E012\n", "a|41E0120", "b|41E012"),
        report("awslabs/deequ#302", "k,p\na,4.25e-02\nb,0.5\n", "a|0.0425", "b|0.5"),
        report(
            "vega/datalib#95",
            "name,n\nDiner 11042,1\nDiner 2019,2\n",
            "Diner 11042|1",
            "Diner 2019|2"),
        report("refinedev/refine#3635", "k,serial\na,120324\nb,2222\n", "a|120324", "b|2222"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("reports")
  void givesItsDistinctRecordsAndItsInvalidRows(String report, String text, List<String> expected) {
    Load load = Load.plain().csv(text);
    Stream<String> invalid =
        load.invalid.stream()
            .map(record -> "! " + record.row() + " " + record.errors().get(0).rule());

    assertThat(
            Stream.concat(
                load.tables.values().stream()
                    .reduce((above, last) -> last)
                    .orElse(List.of())
                    .stream()
                    .distinct(),
                invalid))
        .as(report)
        .containsExactlyElementsOf(expected);
  }

  private static Arguments report(String issue, String text, String... expected) {
    return Arguments.of(issue, text, List.of(expected));
  }
}
