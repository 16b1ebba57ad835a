package io.sheetberg.layout;

import io.sheetberg.workbook.CellRange;
import java.util.List;

/**
 * A table, once its sheet has been read.
 *
 * @param firstDataRow 0 if there are no records
 * @param lastDataRow 0 if there are no records
 * @param totalChecks every figure that does not match, up to a limit, and for each column the last
 *     that does; empty if the table prints no sum
 * @param mergedNumbers merged ranges whose one number was filled into several cells of records
 */
public record TableLayout(
    TableHead head,
    int firstDataRow,
    int lastDataRow,
    long dataRows,
    List<Integer> totalRows,
    List<TotalCheck> totalChecks,
    List<CellRange> mergedNumbers) {}
