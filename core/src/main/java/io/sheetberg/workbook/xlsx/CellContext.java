package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.SharedStrings;

/**
 * What a worksheet's cells need from the rest of their workbook.
 *
 * @param formatsLost whether the styles could not be read, so that a date looks like any number
 * @param zeroIsUnsaved whether the writer stores 0 for each formula that it did not calculate
 */
record CellContext(
    SharedStrings strings,
    CellFormat[] formats,
    boolean formatsLost,
    DateSystem dates,
    boolean zeroIsUnsaved,
    Repairs repairs) {}
