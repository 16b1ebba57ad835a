package io.sheetberg.conform.sheet;

import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.binding.DuplicateHeader;
import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.profile.ColumnId;
import io.sheetberg.conform.records.ColumnWriter;
import io.sheetberg.conform.records.RecordWriter;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.conform.result.TotalsOutcome;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.conform.vectors.ColumnStatsCollector;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.Sensitivity;
import io.sheetberg.layout.TableLayout;
import io.sheetberg.layout.TotalCheck;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Draws the events, holds and totals check from a table that has been read. */
final class TableReport {
  private static final int FEWEST_MISFITS = 5;
  private static final double HALF_A_CENT = 0.005;

  private final SheetContext context;
  private final TablePass pass;
  private final TableLayout layout;
  private final SheetFindings found;
  private final boolean isDecimalMarkUnknown;
  private final String table;
  private final @Nullable Contract contract;
  private final Map<Integer, ColumnWriter> fieldByColumn = new HashMap<>();

  TableReport(SheetContext context, TablePass pass, TableLayout layout, SheetFindings found) {
    this.context = context;
    this.pass = pass;
    this.layout = layout;
    this.found = found;
    this.isDecimalMarkUnknown = pass.profiler().isDecimalMarkUnknown();
    this.table = pass.route().table();
    this.contract = pass.route().contract();
    Map<String, ColumnWriter> byName = new HashMap<>();
    pass.writer().fields().forEach(field -> byName.put(field.input().name(), field));
    for (TableHeaders.MatchedHeader header : pass.route().headers().all()) {
      ColumnWriter field = byName.get(pass.binding().columnOf(header.column().number()));
      if (field != null) {
        fieldByColumn.put(header.column().number(), field);
      }
    }
  }

  /** {@code skipped} counts the rows that layout set aside. */
  TableOutline write(long skipped) {
    RecordWriter writer = pass.writer();
    if (contract != null) {
      found.markClaimed();
      checkHeaders(contract);
      BindingHolds.of(pass.binding(), pass.contextCells())
          .forEach(hold -> found.hold(Messages.sheet(context.name()) + hold));
      pass.binding().duplicates().forEach(duplicate -> report(duplicate, contract));
    }
    writer.fields().stream()
        .filter(field -> field.input().rule().sensitive() == null)
        .forEach(this::report);
    reportPresence();
    String conflict = pass.route().period().conflict();
    if (conflict != null) {
      event(CautionKind.PERIOD_CONFLICT, null, conflict);
    }
    reportMerges();
    reportTotalColumns();
    if (writer.firstError() != null) {
      found.addError(table, writer.firstError());
    }
    SheetResult result =
        writer.result(
            context.name(),
            layout.head().headerRows(),
            pass.route().headers().texts(),
            skipped,
            checkTotals());
    found.add(result);
    return new TableOutline(
        layout,
        writer.fields().stream().filter(ColumnWriter::isStored).map(ColumnWriter::heading).toList(),
        result);
  }

  private void checkHeaders(Contract contract) {
    TableHeaders headers = pass.route().headers();
    for (String column : headers.missingRequired()) {
      found.hold(
          event(
              CautionKind.COLUMN_MISSING,
              column,
              " lacks the required column "
                  + column
                  + " (its headers are "
                  + context.file().listHeaders(headers.texts())
                  + "). Restore the column, or add its new header to `aliases`."));
    }
    if (contract.newColumns() == Contract.NewColumns.HOLD) {
      for (ColumnInput input : pass.binding().undeclared()) {
        if (!context.types().isKnown(table, input.name())) {
          found.hold(
              event(
                  CautionKind.COLUMN_UNEXPECTED,
                  input.name(),
                  " has the new column "
                      + place(input)
                      + ", and "
                      + table
                      + " has `new_columns: hold`. Declare the column, or remove it."));
        }
      }
    }
  }

  private void report(DuplicateHeader duplicate, Contract contract) {
    String column = duplicate.first().name();
    String both =
        " has two headers for "
            + column
            + ", "
            + place(duplicate.first())
            + " and "
            + place(duplicate.second());
    String disagreement = duplicate.disagreement();
    if (disagreement == null) {
      String outcome =
          duplicate.isEqual()
              ? ". Their data is equal, so the second is dropped."
              : ". Their data never disagrees, so they are merged.";
      event(CautionKind.COLUMN_DUPLICATE, column, both + outcome);
      return;
    }
    both += ", and they disagree: " + disagreement;
    if (duplicate.first().rule().required() || contract.key().contains(column)) {
      String fix = ". Remove the wrong one from the file, or from `aliases`.";
      found.hold(event(CautionKind.COLUMN_DUPLICATE, column, both + fix));
    } else {
      event(
          CautionKind.COLUMN_DUPLICATE,
          column,
          both + ". The second is kept as " + duplicate.second().name() + ".");
    }
  }

  private void report(ColumnWriter field) {
    String column = field.input().name();
    if (field.profiler().isGuessed()) {
      found.addGuess(new ColumnId(table, column), field.format().type());
    }
    if (field.notes().misfits() >= FEWEST_MISFITS) {
      found.hold(
          event(
              CautionKind.TYPE_CONFLICT,
              column,
              " has "
                  + field.notes().misfits()
                  + " values for "
                  + column
                  + ", and none can be read as its type, "
                  + field.format().type()
                  + ". The first: "
                  + field.notes().firstMisfit()));
    }
    String unsettled = field.profiler().thousands().example();
    if (unsettled != null
        && isDecimalMarkUnknown
        && field.isNumeric()
        && field.format().marks().choice() != null) {
      String value =
          " has "
              + Messages.quote(unsettled)
              + " in "
              + column
              + ", and nothing says which mark is the decimal one.";
      event(
          CautionKind.MARK_ASSUMED,
          column,
          value + " It is read with a decimal point. Set `locale` to settle it.");
    }
    if (field.profiler().looksSwapped()) {
      found.hold(
          event(
              CautionKind.DATES_SUSPECT,
              column,
              " has stored dates in "
                  + column
                  + " only up to the 12th of a month, and text for the later days. Excel does that when it reads day and month the wrong way round. Send the text file that it was made from, or correct the dates; if they are right, declare the column's `type` in a contract."));
    }
    if (!field.notes().unreadCells().isEmpty()) {
      String cells =
          " has values that cannot be read as " + column + ", in " + field.notes().unreadCells();
      event(
          CautionKind.CELLS_UNREAD,
          column,
          cells + ". They are null, and their text is in source_unread.");
    }
    if (!field.notes().noValues().isEmpty()) {
      String cells = " has #N/A, #DIV/0! or a footnote's mark in " + field.notes().noValues();
      event(CautionKind.NO_VALUE, column, cells + ", so " + column + " is null there.");
    }
    if (!field.notes().placeholders().isEmpty()) {
      String cells =
          " has only placeholders for " + column + ", in " + field.notes().placeholders();
      event(
          "no_type", column, cells + ". They are left out until a value gives the column a type.");
    }
  }

  private void reportPresence() {
    Set<String> present = new HashSet<>();
    pass.binding().asSent().forEach(input -> present.add(input.name()));
    List<String> declared = new ArrayList<>();
    for (ColumnInput input : pass.binding().inputs()) {
      if (input.rule().sensitive() != Sensitivity.DROP) {
        (input.slot() == ColumnInput.ABSENT ? declared : present).add(input.name());
      }
    }
    found.addPresence(table, declared, present);
  }

  private void reportMerges() {
    for (CellRange range : layout.mergedNumbers()) {
      ColumnWriter field = fieldByColumn.get(range.firstColumn());
      if (field != null && field.isAmount()) {
        event(
            CautionKind.MERGED_NUMBER,
            field.input().name(),
            " has one number in the merged cells "
                + Addresses.cell(range.firstRow(), range.firstColumn())
                + ":"
                + Addresses.cell(range.lastRow(), range.lastColumn())
                + ". An amount counts once, in the first of them; a year, price or rate fills each.");
      }
    }
  }

  private void reportTotalColumns() {
    Contract.Unpivot unpivot = contract == null ? null : contract.unpivot();
    if (unpivot == null || contract == null || contract.skipWhen() != null) {
      return;
    }
    for (TableHeaders.MatchedHeader header : pass.route().headers().all()) {
      boolean isValue = header.rule() == null && header.split() == null;
      if (isValue && Wording.saysTotal(header.text())) {
        event(
            CautionKind.TOTAL_COLUMN,
            unpivot.value(),
            " has the column "
                + Messages.quote(header.text())
                + " among its unpivoted values. If it adds up the others, a sum counts them"
                + " twice: leave it out with `skip_when`.");
      }
    }
  }

  private String checkTotals() {
    boolean isMismatch = false;
    boolean isIncomplete = false;
    List<TotalCheck> worstFirst = new ArrayList<>(layout.totalChecks());
    worstFirst.sort(Comparator.comparingDouble(check -> -Math.abs(check.printed() - check.sum())));
    for (TotalCheck check : worstFirst) {
      if (pass.binding().withholds(check.column())) {
        continue;
      }
      ColumnWriter field = fieldByColumn.get(check.column());
      ColumnStatsCollector stats = field != null && field.isNumeric() ? field.stats() : null;
      if (stats != null && Math.abs(stats.sum() - check.printed()) < HALF_A_CENT) {
        continue;
      }
      if (check.matches()) {
        isIncomplete |= stats != null && stats.hasExcludedAmount();
      } else {
        isMismatch = true;
        event(
            CautionKind.TOTALS_MISMATCH,
            field == null ? null : field.input().name(),
            " has the total "
                + Messages.amount(check.printed())
                + " in "
                + Addresses.cell(check.row(), check.column())
                + ", but its records add up to "
                + Messages.amount(check.sum())
                + ". Check the total's range, amounts typed as text, and rows below the total.");
      }
    }
    if (isMismatch) {
      return TotalsOutcome.MISMATCH;
    }
    if (isIncomplete) {
      return TotalsOutcome.INCOMPLETE;
    }
    return layout.totalChecks().isEmpty() ? TotalsOutcome.NONE : TotalsOutcome.MATCHED;
  }

  private static String place(ColumnInput input) {
    String label = Messages.quote(input.label());
    return input.header().isEmpty()
        ? label
        : label + " in column " + Addresses.letters(input.slot());
  }

  /** Adds an event whose message goes on from the sheet's name, and returns the message. */
  private String event(CautionKind kind, @Nullable String column, String predicate) {
    return event(kind.toString(), column, predicate);
  }

  private String event(String kind, @Nullable String column, String predicate) {
    String message = Messages.sheet(context.name()) + predicate;
    found.add(new Event(kind, table, column, message, context.name()));
    return message;
  }
}
