package io.sheetberg.conform.sheet;

import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.binding.HeaderBinding;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.workbook.Addresses;
import java.util.ArrayList;
import java.util.List;

/** Why a table must not load, judging by which of its contract's columns it fills. */
final class BindingHolds {
  private BindingHolds() {}

  /** Each reason goes on from the sheet's name. */
  static List<String> of(HeaderBinding binding, ContextCells context) {
    List<String> holds = new ArrayList<>(context.doubts());
    for (ColumnInput input : binding.inputs()) {
      ColumnRule rule = input.rule();
      if (input.slot() != ColumnInput.ABSENT) {
        continue;
      }
      if (rule.required() && rule.source() != null) {
        holds.add(
            " gives no value for the required column %s: %s. Mend the file or the contract."
                .formatted(rule.name(), ContextCells.lack(rule.source())));
      }
      // A renamed header would otherwise load the sensitive values in the clear, as a new column.
      if (rule.sensitive() != null && rule.source() == null && !binding.added().isEmpty()) {
        List<String> places =
            binding.added().stream().map(added -> Addresses.letters(added.slot())).toList();
        holds.add(
            (" lacks the sensitive column %s, and has headers that the contract does not name, in column %s."
                    + " Add the header to `aliases` if it is that column, or else declare it.")
                .formatted(rule.name(), Messages.list(places)));
      }
    }
    return holds;
  }
}
