package io.sheetberg.bench;

import java.util.Locale;

/** What the benchmarks print. */
final class Report {
  private Report() {}

  @SuppressWarnings("AnnotateFormatMethod")
  static void line(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  static void seconds(String what, double seconds) {
    line("  %-52s %7.2f s", what, seconds);
  }

  static void limit(String what, double seconds, int most) {
    line(
        "  %-52s %7.2f s  target %d s: %s",
        what, seconds, most, seconds <= most ? "met" : "MISSED");
  }

  static void ratio(String what, double ratio, double least) {
    line(
        "  %-52s %7.2fx   target %.1fx: %s", what, ratio, least, ratio >= least ? "met" : "MISSED");
  }

  static void share(String what, double share, int mostPercent) {
    double percent = 100 * share;
    line(
        "  %-52s %7.1f%%   target %d%%: %s",
        what, percent, mostPercent, percent <= mostPercent ? "met" : "MISSED");
  }

  /** Ends the run unless two results are the same. */
  static void agree(String what, Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException(what + " gave " + actual + " instead of " + expected);
    }
  }
}
