package io.sheetberg.layout;

import java.util.List;

/**
 * A total in a tree of sums, down the rows or across the columns.
 *
 * @param at the total's own row or column
 * @param terms the rows or columns that it is worked out from. A term that is a total has a node
 *     too.
 */
public record SumNode(int at, List<Run> terms) {
  /** Neighbouring rows or columns, both ends included. */
  public record Run(int first, int last) {}
}
