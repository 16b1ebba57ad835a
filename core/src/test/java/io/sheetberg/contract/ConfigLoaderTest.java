package io.sheetberg.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.sheetberg.values.ColumnType;
import io.sheetberg.values.Period;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigLoaderTest {
  @Test
  void anEmptyFileIsTheDefault() {
    assertThat(parse("# nothing yet\n")).isEqualTo(Config.EMPTY);
  }

  @Test
  void readsThePlatformsSettings() {
    Config config =
        parse(
            """
            landing:
              - in
              - {location: "s3://b/eu/", name: eu, moved_from: "s3://a/eu/", queue: events}
            warehouse: lake
            catalog: glue
            database: finance
            locale: en_AU
            encoding: windows-1251
            unmatched: ignore
            alerts: {topic: "arn:aws:sns:eu-west-1:123456789012:files"}
            """);
    assertThat(config)
        .isEqualTo(
            new Config(
                List.of(
                    LandingArea.at("in"),
                    new LandingArea("s3://b/eu/", "eu", "s3://a/eu/", "events")),
                "lake",
                Map.of("type", "glue"),
                "finance",
                Locale.forLanguageTag("en-AU"),
                Charset.forName("windows-1251"),
                Config.Unmatched.IGNORE,
                new AlertTargets("arn:aws:sns:eu-west-1:123456789012:files", null, null),
                Map.of(),
                config.fingerprint(),
                Map.of()));
    assertThat(parse("catalog: {type: rest, retries: 3}").catalog())
        .isEqualTo(Map.of("type", "rest", "retries", "3"));
  }

  @Test
  void reportsEveryErrorInTheOrderOfTheFile() {
    String yaml =
        """
        warehose: lake
        tables:
          loans:
            mode: overwrit
            files: "loans/**"
            columns:
              balance: {type: double, minimun: 0}
              balance: {type: double}
            key: [balanse]
        """;
    assertThat(catchThrowableOfType(ConfigException.class, () -> parse(yaml)).errors())
        .containsExactly(
            "a.yaml:1: unknown key \"warehose\"; did you mean \"warehouse\"?",
            "a.yaml:4: tables.loans.mode: cannot use \"overwrit\": did you mean \"overwrite\"?",
            "a.yaml:7: tables.loans.columns.balance: unknown key \"minimun\"; did you mean \"minimum\"?",
            "a.yaml:8: tables.loans.columns.balance: this key is already on line 7; keep one of them",
            "a.yaml:9: tables.loans.key: cannot use \"balanse\": it is not under \"columns\"; did you mean \"balance\"?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          just words                                    | expected keys with values, found "just words"
          warehouse:                                    | expected a single value, found nothing
          warehouse: [a, b]                             | expected a single value, found a list
          landing: [a, b]                               | only one landing area can be without a name
          landing: [{location: a, name: n}, {location: b, name: n}] | two landing areas have the name "n"
          landing: {name: n}                            | "location" is missing
          catalog: gleu                                 | did you mean "glue"?
          database: My Lake                             | like "my_lake"
          locale: en                                    | write a language and a country
          locale: en-UK                                 | did you mean "en-GB"?
          alerts: {topic: files}                        | write the topic's ARN
          tables: {t: {}}                               | "files" is missing
          tables: {t: {files: *.csv}}                   | put a value that starts with * in quotes
          tables: {t_invalid: {files: a}}               | Sheetberg's own
          tables: {ingest_t: {files: a}}                | Sheetberg's own
          tables: {My Table: {files: a}}                | like "my_table"
          tables: &t {<<: *t}                           | *t is used inside its own anchor
          tables: {a: &a {files: a}, b: {<<: *a, files: b, files: c}} | already on line 1
          tables: {a: {files: x/**}, b: {files: x/*.csv}} | "a" and "b" claim the same sheets
          tables: {a: {files: x, sheets: S*}, b: {files: X, sheets: s 1}} | "a" and "b" claim the same sheets
          [[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]] | nested more than 20 deep
          """)
  void refusesAWrongSetting(String yaml, String message) {
    assertThatThrownBy(() -> parse(yaml))
        .hasMessageStartingWith("a.yaml:1: ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sheets: []                                       | the list is empty
          header_rows: [0]                                 | counted from 1
          mode: overwrite_partitions                       | needs "partition_by"
          partition_by: source_perod                       | did you mean "source_period"?
          raw: sometimes                                   | expected true or false
          period: year                                     | choose from month, fiscal_year
          encoding: windows1525                            | did you mean "windows-1252"?
          password: secret                                 | did you mean "password_env"?
          password_env: A, password_secret: b              | not both
          max_invalid: 50                                  | from 0 to 1
          totals: "(?=x)"                                  | the syntax is RE2's
          split: {A: {into: [b]}}                          | "separator" is missing
          unpivot: {names: [a], value: a}                  | another setting fills this column
          columns: {source_row: long}                      | Sheetberg fills a column of this name
          columns: {Net Amount: long}                      | like "net_amount"
          columns: {a: int}                                | choose from string, long
          columns: {a: {type: decimal(18,2)}}              | in quotes
          columns: {a: "decimal(40,2)"}                    | 1 to 38 digits
          columns: {a: {type: string, minimum: 0}}         | needs a column of type long
          columns: {a: {type: long, minimum: 2, maximum: 1}} | 1 is below the minimum, 2
          columns: {a: {type: date, minimum: 03/04/2025}}  | write a date like 2025-01-31
          columns: {a: {type: long, enum: [1, two]}}       | write a number
          columns: {a: {type: date, format: dd/mm/yyyy}}   | MM for the month
          columns: {a: {type: double, round: true}}        | needs a column of type decimal, long
          columns: {a: {cell: "B2:C2"}}                    | one cell's address
          columns: {a: {aliases: [B.]}, b: {}}             | also matches the column "a"
          """)
  void refusesAWrongContract(String settings, String message) {
    assertThatThrownBy(() -> contract(settings))
        .hasMessageStartingWith("a.yaml:1: tables.t")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "loans/**, LOANS/2023/a.xlsx, true", "loans/**, loans2/a.xlsx, false", "*.csv, a/b.csv, false",
    "**/*.csv, b.csv, true", "'*.{csv,xls?}', a (1).xlsx, true", "a[1].csv, a[1].csv, true",
    "März/*, MA\u0308RZ/a.csv, true"
  })
  void matchesPaths(String glob, String path, boolean expected) {
    assertThat(Glob.path(glob).matches(path)).isEqualTo(expected);
  }

  @Test
  void anAliasMayHoldThePeriodsYear() {
    Contract contract =
        contract(
            "columns: {now: {aliases: ['*{year}*']}, before: {aliases: ['CY {year-1} Spend']}}");
    assertThat(contract.columnFor("FY20 spend", Period.fiscalYear(2020)).name()).isEqualTo("now");
    assertThat(contract.columnFor("Spend 2020", Period.month(2020, 3)).name()).isEqualTo("now");
    assertThat(contract.columnFor("cy2019 spend", Period.year(2020)).name()).isEqualTo("before");
    assertThat(contract.columnFor("CY 99 Spend", Period.year(2000)).name()).isEqualTo("before");
    assertThat(contract.columnFor("Spend 2018", Period.year(2020))).isNull();
    assertThat(contract.columnFor("Year", Period.year(2020))).isNull();
    assertThat(contract.columnFor("Spend 2020")).isNull();
  }

  @Test
  void matchesSheetsAndHeaders() {
    Contract contract =
        contract(
            "sheets: Loan book*, columns: {spend: {aliases: [FY* Spend]}, fy_total_spend: {}, entity: {cell: AB2}}");
    assertThat(contract.sheets().get(0).matches(" LOANBOOK 2025")).isTrue();
    assertThat(contract.sheets().get(0).matches("My loan book")).isFalse();
    assertThat(contract.columnFor("fy26  SPEND:").name()).isEqualTo("spend");
    assertThat(contract.columnFor("FY total spend").name()).isEqualTo("fy_total_spend");
    assertThat(contract.columnFor("Entity")).isNull();
    assertThat(contract.columns().get("entity").source())
        .isEqualTo(new ColumnSource.FixedCell(2, 28));
  }

  @Test
  void settingsNameColumnsOfTheirOwn() {
    Contract contract =
        contract("key: id, unpivot: {keep: [Line Item], names: region, value: amount}");
    assertThat(contract.columns()).containsOnlyKeys("id", "line_item", "region", "amount");
    assertThat(contract.headedColumns())
        .extracting(ColumnRule::name)
        .containsExactly("line_item", "id");
  }

  @Test
  void contractsShareSettingsThroughAnchors() {
    Config config =
        parse(
            """
            tables:
              eu: &sales {files: eu/*, columns: {net: double}, missing_values: [null, ""]}
              us: {<<: *sales, files: us/*}
            """);
    assertThat(config.contractsFor("us/a.csv"))
        .singleElement()
        .satisfies(
            us -> {
              assertThat(us.columns().get("net").type()).isEqualTo(ColumnType.DOUBLE);
              assertThat(us.missingValues()).containsExactly("null", "");
            });
  }

  @Test
  void theFingerprintFollowsOnlyWhatAffectsLoading() {
    String fingerprint = parse("tables: {t: {files: a, raw: true}}").fingerprint();
    assertThat(
            parse("warehouse: w\ntables:\n  t: # loans\n    raw: true\n    files: ['a']")
                .fingerprint())
        .isEqualTo(fingerprint);
    assertThat(
            List.of(
                "tables: {t: {files: b, raw: true}}",
                "tables: {u: {files: a, raw: true}}",
                "locale: en-GB\ntables: {t: {files: a, raw: true}}",
                "unmatched: ignore\ntables: {t: {files: a, raw: true}}"))
        .extracting(yaml -> parse(yaml).fingerprint())
        .doesNotHaveDuplicates()
        .doesNotContain(fingerprint);
  }

  @Test
  void celLoadsOnlyForAnExpression() throws Exception {
    List<URL> withoutCel = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.replace('\\', '/').contains("/dev/cel/")) {
        withoutCel.add(Path.of(entry).toUri().toURL());
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(withoutCel.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Method parse =
          loader
              .loadClass(ConfigLoader.class.getName())
              .getMethod("parse", String.class, String.class);
      String types = "tables: {t: {files: a, columns: {n: {type: long, minimum: 0}}%s}}";
      assertThat(parse.invoke(null, types.replace("%s", ""), "a.yaml")).isNotNull();
      assertThatThrownBy(
              () -> parse.invoke(null, types.replace("%s", ", skip_when: n > 1"), "a.yaml"))
          .rootCause()
          .hasMessageContaining("dev.cel");
    }
  }

  private static Contract contract(String settings) {
    return parse("tables: {t: {files: a, " + settings + "}}").contracts().get("t");
  }

  private static Config parse(String yaml) {
    return ConfigLoader.parse(yaml, "a.yaml");
  }
}
