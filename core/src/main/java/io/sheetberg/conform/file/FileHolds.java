package io.sheetberg.conform.file;

import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.sheet.SheetFindings;
import io.sheetberg.contract.Contract;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reasons for holding a file: those of its sheets, and those that take all of them to see. */
final class FileHolds {
  private static final int FEWEST_RECORDS = 10;
  private static final double MOST_INVALID = 0.5;
  private static final int MOST_REASONS = 5;

  private final List<Contract> contracts;
  private final List<String> reasons = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final Map<String, String> firstErrors = new HashMap<>();
  private boolean isClaimed;

  FileHolds(List<Contract> contracts) {
    this.contracts = contracts;
  }

  void add(SheetFindings sheet) {
    reasons.addAll(sheet.holds());
    refusals.addAll(sheet.refusals());
    sheet.firstErrors().forEach(firstErrors::putIfAbsent);
    isClaimed |= sheet.isClaimed();
  }

  /** Null if the file may load. */
  @Nullable String reason(List<SheetResult> results) {
    if (!contracts.isEmpty() && !isClaimed) {
      return "The file matches the `files` of "
          + Messages.list(contracts.stream().map(Contract::table).toList())
          + ", but no sheet is claimed"
          + (refusals.isEmpty() ? "" : ": ")
          + String.join("; ", refusals.subList(0, Math.min(refusals.size(), MOST_REASONS)))
          + ". Restore the columns, add the new headers to `aliases`, or change `files` or"
          + " `sheets`.";
    }
    if (reasons.isEmpty()) {
      SheetResult.byTable(results).forEach(this::checkInvalidShare);
    }
    int shown = Math.min(reasons.size(), MOST_REASONS);
    String more = reasons.size() > shown ? " And " + (reasons.size() - shown) + " more." : "";
    return reasons.isEmpty() ? null : String.join(" ", reasons.subList(0, shown)) + more;
  }

  private void checkInvalidShare(String table, List<SheetResult> results) {
    long records = results.stream().mapToLong(it -> it.rowsValid() + it.rowsInvalid()).sum();
    // Whether a file loads must not depend on whether its master table came first.
    long unfit = results.stream().mapToLong(it -> it.rowsUnfit() - it.rowsUnmatched()).sum();
    Double limit =
        contracts.stream()
            .filter(contract -> contract.table().equals(table))
            .findFirst()
            .map(Contract::maxInvalid)
            .orElse(null);
    long unread = results.stream().mapToLong(SheetResult::cellsUnread).sum();
    double share = (double) unfit / Math.max(records, 1);
    if (limit != null ? share > limit : records >= FEWEST_RECORDS && share > MOST_INVALID) {
      reasons.add(
          unfit
              + " of the "
              + records
              + " records for "
              + table
              + (unread == 0 ? " are invalid" : " are invalid or have a cell that cannot be read")
              + ", more than "
              + (limit == null ? "half" : Messages.amount(limit * 100) + "%")
              + ". The first: "
              + firstErrors.get(table)
              + " Correct the file, or raise `max_invalid` in the table's contract.");
    }
  }
}
