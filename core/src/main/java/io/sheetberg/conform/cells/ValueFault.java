package io.sheetberg.conform.cells;

/**
 * What is wrong with one value.
 *
 * @param rule {@code type}, {@code formula} or the contract's key for the rule
 * @param problem the rest of a sentence that starts with the value, with the fix
 */
public record ValueFault(String rule, String problem) {
  public static ValueFault type(String problem) {
    return new ValueFault("type", problem);
  }
}
