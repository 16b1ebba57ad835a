package io.sheetberg.conform.result;

import java.util.List;

/** How a table's own totals compare with its records, as {@code totals_check} spells it. */
public final class TotalsOutcome {
  /** The table has no total. */
  public static final String NONE = "none";

  public static final String MATCHED = "matched";

  /** The totals agree only with the amounts that are kept out of the table. */
  public static final String INCOMPLETE = "incomplete";

  public static final String MISMATCH = "mismatch";

  private static final List<String> GRAVEST_LAST = List.of(NONE, MATCHED, INCOMPLETE, MISMATCH);

  private TotalsOutcome() {}

  public static String graver(String one, String other) {
    return GRAVEST_LAST.indexOf(other) > GRAVEST_LAST.indexOf(one) ? other : one;
  }
}
