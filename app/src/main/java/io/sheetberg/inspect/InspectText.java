package io.sheetberg.inspect;

import static io.sheetberg.terminal.TerminalText.count;
import static io.sheetberg.terminal.TerminalText.number;

import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.ColumnStatistics;
import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.conform.result.Target;
import io.sheetberg.terminal.AlignedTable;
import io.sheetberg.terminal.TerminalText;
import java.io.PrintWriter;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@link Inspection} for a person to read. */
public final class InspectText {
  private final PrintWriter out;
  private final DecimalFormat amounts =
      new DecimalFormat("#,##0.####", DecimalFormatSymbols.getInstance(Locale.ROOT));

  public InspectText(PrintWriter out) {
    this.out = out;
  }

  public void error(String name, String reason) {
    print(name + " cannot be read. " + reason);
  }

  public void file(String name, Inspection inspection) {
    print(name);
    if (inspection.sheets().isEmpty()) {
      paragraph("Not read: no contract's `files` matches it, and `unmatched` is `ignore`.");
    }
    inspection.sheets().forEach(this::sheet);
    List<Event> events = inspection.result().events();
    if (!events.isEmpty()) {
      paragraph("Events");
      events.forEach(event -> print("  " + event.kind() + ": " + event.message()));
    }
    if (inspection.result().held() != null) {
      paragraph("This file would be held. " + inspection.result().held());
    }
    out.println();
  }

  private void sheet(InspectedSheet inspected) {
    SheetPreview sheet = inspected.preview();
    String title = sheet.name().isEmpty() ? "The file" : "Sheet \"" + sheet.name() + "\"";
    if (sheet.tables().isEmpty()) {
      paragraph(title + " is passed over: " + inspected.reason());
      return;
    }
    if (!sheet.name().isEmpty()) {
      paragraph(title);
    }
    out.println();
    new SheetGrid(sheet).print(out);
    if (sheet.rowsLeftOut() > 0) {
      print(count(sheet.rowsLeftOut(), "more row") + " in the middle not drawn.");
    }
    if (inspected.reason() != null) {
      paragraph("Passed over: " + inspected.reason());
    }
    sheet.tables().forEach(table -> table(table, sheet));
  }

  private void table(TableOutline table, SheetPreview sheet) {
    SheetResult result = table.result();
    Target target = Objects.requireNonNull(result.target());
    paragraph(
        "Table %s%s: %s valid, %s invalid, %s skipped; totals check: %s"
            .formatted(
                target.table(),
                target.period() == null ? "" : ", period " + target.period(),
                number(result.rowsValid()),
                number(result.rowsInvalid()),
                number(result.rowsSkipped()),
                result.totalsCheck()));
    columns(table);
    firstRecords(target, sheet.records(target));
    List<InvalidRecord> errors = sheet.errors(target);
    if (!errors.isEmpty()) {
      paragraph("Invalid");
      errors.forEach(record -> print("  " + record.reason()));
      if (result.rowsInvalid() > errors.size()) {
        print("  and " + number(result.rowsInvalid() - errors.size()) + " more");
      }
    }
  }

  private void columns(TableOutline table) {
    Map<String, ColumnStatistics> statistics = new HashMap<>();
    table.result().statistics().forEach(column -> statistics.put(column.column(), column));
    AlignedTable columns =
        new AlignedTable(List.of("column", "type", "header", "nulls", "sum", "kept out"));
    for (TableOutline.Heading heading : table.columns()) {
      ColumnStatistics column = statistics.get(heading.name());
      Double keptOut = column == null ? null : column.invalidSum();
      columns.add(
          List.of(
              heading.name(),
              Objects.toString(heading.type(), "(no value yet)"),
              heading.header(),
              column == null ? "" : number(column.nulls()),
              column == null ? "" : amount(column.sum()),
              keptOut == null || keptOut == 0 ? "" : amount(keptOut)));
    }
    out.println();
    columns.print(out);
  }

  private void firstRecords(Target target, List<List<String>> records) {
    if (records.isEmpty()) {
      return;
    }
    Stream<String> names = target.columns().stream().map(BusinessColumn::name);
    AlignedTable rows = new AlignedTable(fit(Stream.concat(Stream.of("source_row"), names)));
    records.forEach(record -> rows.add(fit(record.stream())));
    out.println();
    rows.print(out);
  }

  private static List<String> fit(Stream<String> cells) {
    return cells.limit(SheetGrid.MOST_COLUMNS + 1).map(SheetGrid::clip).toList();
  }

  private String amount(@Nullable Double amount) {
    return amount == null ? "" : amounts.format(amount);
  }

  private void paragraph(String line) {
    out.println();
    print(line);
  }

  private void print(String line) {
    out.println(TerminalText.safe(line));
  }
}
