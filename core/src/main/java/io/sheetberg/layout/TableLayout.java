package io.sheetberg.layout;

import io.sheetberg.workbook.CellRange;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;

/**
 * A table, once its sheet has been read.
 *
 * @param firstColumn with {@code lastColumn}, its edges, which a merged header may set further out
 *     than its columns
 * @param blocks one, and another each time that the header comes again under a caption
 * @param rowSums what each total adds up, from the top
 * @param totalChecks every figure that does not match, up to a limit, and for each column the last
 *     that does; empty if the table prints no sum
 * @param mergedNumbers merged ranges whose one number was filled into several cells of records
 * @param cautions why a sum of the records may count an amount twice
 */
public record TableLayout(
    TableHead head,
    int firstColumn,
    int lastColumn,
    List<Block> blocks,
    List<SumNode> rowSums,
    List<TotalCheck> totalChecks,
    List<CellRange> mergedNumbers,
    List<String> cautions) {
  /** The rows under one printing of the header. Without records, the first and last are 0. */
  public record Block(
      List<Integer> headerRows,
      int firstDataRow,
      int lastDataRow,
      long dataRows,
      List<Integer> totalRows) {
    public static Block of(List<Integer> header, IntSummaryStatistics rows, List<Integer> totals) {
      int last = Math.max(0, rows.getMax());
      return new Block(header, Math.min(rows.getMin(), last), last, rows.getCount(), totals);
    }
  }

  /** A table with nothing but records. */
  public static TableLayout of(TableHead head, Block block) {
    int left = head.firstColumn();
    return new TableLayout(
        head, left, head.lastColumn(), List.of(block), List.of(), List.of(), List.of(), List.of());
  }

  public long dataRows() {
    return blocks.stream().mapToLong(Block::dataRows).sum();
  }

  /** The sums of one block's totals. */
  public List<SumNode> rowSums(Block block) {
    Set<Integer> rows = Set.copyOf(block.totalRows());
    return rowSums.stream().filter(total -> rows.contains(total.at())).toList();
  }
}
