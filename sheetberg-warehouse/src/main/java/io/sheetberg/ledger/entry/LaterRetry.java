package io.sheetberg.ledger.entry;

import com.google.common.base.Strings;

/**
 * Marks the files that are kept out by something other than their content, such as a permission or
 * a catalog's refusal. The job tries those again from time to time, without being asked.
 */
public final class LaterRetry {
  /** Ends such a file's reason, and is the mark. It is stored, so it must not change. */
  private static final String MARK = " The file is tried again later.";

  private LaterRetry() {}

  /** Adds the mark to a reason. */
  public static String reason(String cause) {
    return (cause.endsWith(".") ? cause : cause + ".") + MARK;
  }

  public static boolean isMarked(String reason) {
    return reason.endsWith(MARK);
  }

  public static boolean isWanted(FileEntry entry) {
    return entry.status().needsAttention()
        && isMarked(Strings.nullToEmpty(entry.verdict().reason()));
  }
}
