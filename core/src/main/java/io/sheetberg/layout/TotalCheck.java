package io.sheetberg.layout;

/**
 * One figure of a total row against all the records that it covers, valid or not.
 *
 * @param matches whether the two agree, allowing for displayed rounding
 */
public record TotalCheck(int row, int column, double printed, double sum, boolean matches) {}
