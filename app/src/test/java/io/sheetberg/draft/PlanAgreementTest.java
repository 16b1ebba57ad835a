package io.sheetberg.draft;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.result.Target;
import io.sheetberg.draft.survey.LandingSurvey;
import io.sheetberg.draft.survey.SurveyedFile;
import io.sheetberg.inspect.Inspection;
import io.sheetberg.inspect.Inspector;
import io.sheetberg.inspect.NamedFiles;
import io.sheetberg.landing.Listing;
import io.sheetberg.samples.Books;
import io.sheetberg.samples.Session;
import io.sheetberg.settings.Settings;
import io.sheetberg.sql.ReadWorkbook;
import io.sheetberg.values.Period;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.types.Row;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For random landing areas, every user of a file's plan tells the same story as the tables. */
class PlanAgreementTest {
  private static final List<String> AMOUNTS = List.of("%d", "%d.25", "1.%d00", "%d,5", "(%d)");

  @TempDir Path folder;

  @Test
  void ingestInspectDraftAndTheSqlFunctionAgree() throws IOException {
    Path landing = folder.resolve("landing");
    List<Path> files = new ArrayList<>();
    Random random = new Random(12);
    for (char feed = 'a'; feed < 'm'; feed++) {
      files.addAll(feed(landing.resolve("feed" + feed), random));
    }
    String yaml = "landing: " + landing + "\nlocale: de-DE\n";
    Path config = Files.writeString(folder.resolve("sheetberg.yaml"), yaml);
    Session session = new Session(folder);
    session.output("ingest", "--config", config);

    Settings settings = Settings.load(config.toString(), folder.resolve("warehouse").toString());
    NamedFiles named = new NamedFiles(settings);
    Inspector inspector = new Inspector(settings.config(), Secrets.NONE);
    List<String> inspected = new ArrayList<>();
    List<String> emitted = new ArrayList<>();
    for (Path file : files) {
      String path = landing.relativize(file).toString();
      named.read(file.toString(), each -> inspected.addAll(counts(path, inspector.inspect(each))));
      emitted.addAll(emitted(path, file, yaml));
    }

    List<String> loaded =
        session.rows(
            "select concat_ws('|', source_file, source_sheet, table_name, source_period, rows_valid)"
                + " from ingest_sheets where table_name is not null");
    assertThat(loaded)
        .anyMatch(line -> line.contains("|FY2012|"))
        .anyMatch(line -> line.contains("|2011-12|"))
        .containsExactlyInAnyOrderElementsOf(inspected)
        .containsExactlyInAnyOrderElementsOf(emitted)
        .containsExactlyInAnyOrderElementsOf(surveyed(settings));
  }

  /** What {@code draft} starts from. */
  private static List<String> surveyed(Settings settings) {
    List<String> lines = new ArrayList<>();
    try (Listing listing =
        new Listing(settings.configuredAreas().get(0), settings.warehouse().location(), null)) {
      for (SurveyedFile file :
          new LandingSurvey(List.of(listing), Secrets.NONE, 1).read(settings.config())) {
        SurveyedFile.TableCounts table = file.tables().get(0);
        Period period = file.sheets().get(0).get(0).period();
        lines.add(line(file.path(), table.sheet(), table.table(), period, table.valid()));
      }
    }
    return lines;
  }

  /** A file for 2011-12, which its neighbours make a month or a fiscal year. */
  private static List<Path> feed(Path feed, Random random) throws IOException {
    String place = List.of("%s/sales.xlsx", "sales %s.xlsx").get(random.nextInt(2));
    String neighbour = List.of("2012-13", "2011-11").get(random.nextInt(2));
    // Not a delivery, so it has no say.
    Books.write(feed.resolve("~$sales 2011-03.xlsx"), "lock");
    String amount = AMOUNTS.get(random.nextInt(AMOUNTS.size()));
    List<Path> files = new ArrayList<>();
    for (String period : List.of("2011-12", neighbour)) {
      StringBuilder lines = new StringBuilder(random.nextBoolean() ? "Sales report\n\n" : "");
      lines.append("Customer|Amount\n");
      for (int row = random.nextInt(5, 30); row > 0; row--) {
        lines.append("Firm " + random.nextInt(1_000_000) + "|");
        lines.append(amount.formatted(random.nextInt(1, 10))).append('\n');
      }
      Workbook book = new XSSFWorkbook();
      Books.sheet(book, "Sheet1", lines.toString());
      files.add(feed.resolve(place.formatted(period)));
      Books.save(book, files.get(files.size() - 1));
    }
    return files;
  }

  private static List<String> counts(String path, Inspection inspection) {
    return inspection.result().sheets().stream()
        .map(
            sheet -> {
              Target target = Objects.requireNonNull(sheet.target());
              return line(path, sheet.sheet(), target.table(), target.period(), sheet.rowsValid());
            })
        .toList();
  }

  private static List<String> emitted(String path, Path file, String yaml) throws IOException {
    List<Row> rows = new ArrayList<>();
    ReadWorkbook function = new ReadWorkbook();
    function.setCollector(new ListCollector<>(rows));
    function.eval(file.toString(), yaml);
    Multiset<String> valid = HashMultiset.create();
    rows.stream()
        .filter(row -> "valid".equals(row.getField(0)))
        .forEach(row -> valid.add(line(path, row.getField(2), row.getField(1), row.getField(4))));
    return valid.entrySet().stream().map(each -> line(each.getElement(), each.getCount())).toList();
  }

  private static String line(@Nullable Object... parts) {
    return Joiner.on('|').skipNulls().join(parts);
  }
}
