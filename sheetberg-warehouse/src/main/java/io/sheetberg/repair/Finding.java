package io.sheetberg.repair;

/**
 * One thing that is wrong with a warehouse.
 *
 * @param problem what is wrong, as a sentence
 * @param remedy what {@code repair} does about it or, if it cannot, what a person can do
 */
public record Finding(Outlook outlook, String problem, String remedy) {
  /** What can be done about a finding. */
  public enum Outlook {
    /** The rest of the warehouse restores it. */
    RESTORABLE,
    /** Something is gone that nothing in the warehouse or the landing area can bring back. */
    LOST,
    /** It may be another engine's deliberate work, so it is left as it is. */
    NOTE
  }

  static Finding restorable(String problem, String remedy) {
    return new Finding(Outlook.RESTORABLE, problem, remedy);
  }

  static Finding lost(String problem, String remedy) {
    return new Finding(Outlook.LOST, problem, remedy);
  }
}
