package io.sheetberg.conform.records;

import io.sheetberg.conform.result.InvalidRecord.Violation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What is wrong with the cells of the record that is being written. */
final class CellFaults {
  /** Each of these makes the record invalid. */
  final List<Violation> errors = new ArrayList<>();

  /**
   * Cells that do not fit a guessed type. They are null, with their texts in {@code source_unread}.
   */
  final List<Violation> unread = new ArrayList<>();

  /** False under {@code struck: keep}. */
  final boolean heedsStrikes;

  /** How many cells are struck through. */
  int struck;

  /** How many of the unread cells are marks such as {@code <5}, which the sender meant. */
  int withheld;

  CellFaults(boolean heedsStrikes) {
    this.heedsStrikes = heedsStrikes;
  }

  void clear() {
    struck = 0;
    withheld = 0;
    errors.clear();
    unread.clear();
  }

  /** Whether more is wrong than that figures are withheld. */
  boolean isUnfit() {
    return errors.size() + unread.size() > withheld;
  }

  boolean isUnread(String column) {
    return unread.stream().anyMatch(cell -> column.equals(cell.columnName()));
  }

  /** Makes the unread cells errors, so that an invalid record lists all that is wrong with it. */
  void refuseUnread() {
    errors.addAll(unread);
    unread.clear();
  }

  Map<String, String> unreadTexts() {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Violation cell : unread) {
      texts.put(Objects.requireNonNull(cell.columnName()), Objects.requireNonNull(cell.value()));
    }
    return texts;
  }
}
