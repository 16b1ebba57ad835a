package io.sheetberg.values;

/** How the dates of a column write their years. */
public enum YearStyle {
  /** In the Gregorian calendar, and last if the year has two digits. */
  USUAL,
  /** {@code 25/03/04} is in 2025. */
  FIRST,
  /** A two-digit year may come first or last, and nothing says which. */
  UNCLEAR,
  /** In the Buddhist era of Thailand, where 2567 is 2024. */
  BUDDHIST;

  public static final int BUDDHIST_OFFSET = 543;

  /** From 1917 to 2100, and short of the round years that stand for "never". */
  public static boolean isBuddhist(int year) {
    return year >= 2460 && year <= 2643 && year != 2500 && year != 2600;
  }

  /** A present year of the Persian, Hijri or Hebrew calendar, whose months are not Gregorian. */
  public static boolean hasOtherMonths(int year) {
    return (year >= 1300 && year < 1500) || (year >= 5700 && year < 5900);
  }
}
