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
        report("refinedev/refine#3635", "k,serial\na,120324\nb,2222\n", "a|120324", "b|2222"),
        report(
            "actualbudget/actual#6206",
            "Day;Text;Sum\n2025-02-02;Shop;−100,00\n2025-02-03;Shop;-80,00\n",
            "2025-02-02|Shop|-100",
            "2025-02-03|Shop|-80"),
        report("buckets/application#740", "k,n\na,$+1400\nb,($800.23)\n", "a|1400", "b|-800.23"),
        report("buckets/application#702", "k,on\na,07 FEB 2022\n", "a|2022-02-07"),
        report(
            "firefly-iii/firefly-iii#2296",
            "Tag,Text,Belastung,Gutschrift\n27.05.2024,Lohn,-,500.00\n24.05.2024,Miete,400.00,-\n",
            "2024-05-27|Lohn|null|500",
            "2024-05-24|Miete|400|null"),
        report("JuliaData/CSV.jl#54", "A;B;C\n1,4,10\n2,0,16\n", "! 2 malformed", "! 3 malformed"),
        report(
            "pandas-dev/pandas#33037",
            "k,x,n\na,1,2,9\nb,3,4\nc,5,7\n",
            "b|3|4",
            "c|5|7",
            "! 2 malformed"),
        report(
            "pandas-dev/pandas#29965",
            "at;p;u\n01.12.2024 00:01;100.0;20.68;\n01.12.2024 00:02;99.5;20.7;\n",
            "2024-12-01T00:01:00|100|20.68",
            "2024-12-01T00:02:00|99.5|20.7"),
        report(
            "plaintextaccounting/hledger#2189",
            "\ufeffon,n,k\n2024-01-01,0.1,a\n\ufeff\"2024-01-02\",0.25,b\n",
            "2024-01-01|0.1|a",
            "2024-01-02|0.25|b"),
        report(
            "plaintextaccounting/hledger#113",
            "\"k\",\"x\",\"n\"\n\"a\",\" \",\"5.00 \"\n\"b\",\"y\",\"1.50 \"\n",
            "a|null|5",
            "b|y|1.5"),
        report("Inist-CNRS/node-csv-string#62", "k^x^n\na^b, c^1\nd^e^2\n", "a|b, c|1", "d|e|2"),
        report(
            "SAP-archive/xsk#1111",
            "n~k~x\n101~ABCD~Text12\n102~QWER~Text56\n",
            "101|ABCD|Text12",
            "102|QWER|Text56"),
        report("TabViewer/tabview#154", "k\001n\na\0011\nb\0012\n", "a|1", "b|2"),
        report("SheetJS/sheetjs#732", "\"k\",\"x\"\n\"with\ttab\",\"plain\"\n", "with\ttab|plain"),
        report("SheetJS/sheetjs#697", "<table><tr><th>k<th>n<tr><td>a<td>1,13</table>", "a|1.13"),
        report("SheetJS/sheetjs#1764", "k,n\n\"SCREEN TOWER 1,2,3\",4\n", "SCREEN TOWER 1,2,3|4"),
        report(
            "wireservice/csvkit#392",
            "k,n\nO&#039;Neil,1\nD&#039;Arcy,2\n",
            "O&#039;Neil|1",
            "D&#039;Arcy|2"),
        report(
            "Data-Liberation-Front/csvlint.rb#187",
            "a, b, c\n1,\"fine\",2\n3,\"not \\\"fine\",4\n5,\"next\",6\n7,\"ends \\\"3\",9\n",
            "1|fine|2",
            "3|not \"fine|4",
            "5|next|6",
            "7|ends \"3|9"),
        report(
            "usc-isi-i2/etk#353",
            "<table><tr><th>k<th>n<tr><td>a<td><span style=\"display:none\">70042799</span>27,994.5</table>",
            "a|27994.5"),
        report(
            "hrbrmstr/docxtractr#38",
            "<table><tr><th>k<th>n<tr><td>a<td>10<sup>3</sup></table>",
            "a|10³"),
        report(
            "frappe/erpnext#6867",
            "k,Birth date\na,14/03/48\nb,15/03/62\n",
            "a|1948-03-14",
            "b|1962-03-15"),
        report(
            "submersion-app/submersion#1828",
            "k,on\na,03/04/1991\nb,15/04/1991\n",
            "a|1991-04-03",
            "b|1991-04-15"),
        report(
            "submersion-app/submersion#1829",
            "k,on\na,4/15/91\nb,4/15/26\n",
            "a|1991-04-15",
            "b|2026-04-15"),
        report("evancharlton/android-mileage#26", "k,on\na,10.02.2011\n", "a|2011-02-10"),
        report(
            "moneymanagerex/moneymanagerex#579",
            "\"at\";\"card\";\"n\"\n\"26.10.2024 11:14:40\";\"*9702\";\"-200,0000\"\n",
            "2024-10-26T11:14:40|*9702|-200"),
        report("deadlocker8/BudgetMaster#731", "k;n\na;1.355,90€\n", "a|1355.9"),
        report(
            "sebastian-kostecki/household-treasurer#16",
            "k;n\na;-355,91 PLN\nb;1 000,00 zł\n",
            "a|-355.91",
            "b|1000"));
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
