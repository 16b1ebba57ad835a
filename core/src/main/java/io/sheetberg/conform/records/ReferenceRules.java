package io.sheetberg.conform.records;

import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.context.MasterTables;
import io.sheetberg.conform.context.MasterValues;
import io.sheetberg.conform.result.InvalidRecord.Violation;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.FeedRules.Reference;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A contract's {@code references}. They are checked last, on records that break no other rule, so
 * that nothing else about a file depends on whether its master table has come yet.
 */
final class ReferenceRules {
  private final List<BoundReference> references = new ArrayList<>();
  private long unmatched;

  private record BoundReference(Reference reference, ColumnWriter writer, MasterValues master) {}

  ReferenceRules(@Nullable Contract contract, List<ColumnWriter> writers, MasterTables masters) {
    for (Reference reference :
        contract == null ? List.<Reference>of() : contract.feed().references()) {
      MasterValues master = masters.valuesOf(reference);
      for (ColumnWriter writer : writers) {
        if (master != null && writer.input().name().equals(reference.column())) {
          references.add(new BoundReference(reference, writer, master));
        }
      }
    }
  }

  /** Adds to the record's errors, if it has none. */
  void apply(Row record, int valueColumn, int at, List<Violation> errors) {
    if (references.isEmpty() || !errors.isEmpty()) {
      return;
    }
    for (BoundReference bound : references) {
      Object value = bound.writer().vector().value(at);
      String spelling = value == null ? null : MasterValues.spell(value);
      if (spelling != null && !bound.master().contains(spelling)) {
        errors.add(violation(bound, spelling, record, valueColumn));
      }
    }
    unmatched += errors.isEmpty() ? 0 : 1;
  }

  /** How many records were invalid for their references alone. */
  long unmatched() {
    return unmatched;
  }

  /** It has the value as it was compared, by which the record is found when the master changes. */
  private static Violation violation(
      BoundReference bound, String value, Row record, int valueColumn) {
    ColumnInput input = bound.writer().input();
    String cell = input.locator().cell(record, valueColumn);
    String message =
        "%s (%s): %s is not in %s%s. Correct it, or add it to that table's file."
            .formatted(
                cell == null ? "Row " + record.rowNumber() : cell,
                input.name(),
                Messages.quote(value),
                bound.reference().master(),
                bound.master().isEmpty() ? ", which has no values yet" : "");
    return new Violation(input.name(), cell, value, MasterValues.RULE, message);
  }
}
