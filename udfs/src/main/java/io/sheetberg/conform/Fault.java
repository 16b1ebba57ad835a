package io.sheetberg.conform;

/**
 * What is wrong with one value.
 *
 * @param rule {@code type}, {@code formula} or the contract's key for the rule
 * @param problem the rest of a sentence that starts with the value, with the fix
 */
record Fault(String rule, String problem) {
  static Fault type(String problem) {
    return new Fault("type", problem);
  }
}
