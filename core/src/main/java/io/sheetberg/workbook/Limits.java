package io.sheetberg.workbook;

import java.util.Locale;

/** The most that one file may hold. Each lies above what people really send. */
public enum Limits {
  FILE_BYTES(2L << 30, "bytes in a file", "Split it into smaller files."),
  INFLATED_BYTES(8L << 30, "bytes once unpacked", "Split it into smaller files."),
  /** Applies to large parts only: a small one may well be that repetitive. */
  INFLATION(500, "times its packed size for a large part", "Save it again from Excel."),
  PARTS(65_000, "parts in a workbook", "Split it into smaller workbooks."),
  MEMBERS(10_000, "files in a zip or an e-mail", "Send them in several."),
  CONTAINER_DEPTH(8, "zips or e-mails inside one another", "Send the files in one zip."),
  MAIL_DEPTH(100, "levels of parts in an e-mail", "Attach the files to a new message."),
  /** Exchange's own greatest size. POI holds such a message in memory. */
  OUTLOOK_BYTES(150 << 20, "bytes in an Outlook message", "Send its attachments as files."),
  SHEETS(5_000, "sheets", "Split it into smaller workbooks."),
  TABLES(1_000, "tables from one file", "Split it, or name the wanted sheets in a contract."),
  ROWS(1_000_000_000, "rows", "Split it into smaller files."),
  COLUMNS(16_384, "columns", "Remove the columns that are not needed."),
  /** The rows that layout looks at together must fit in memory. */
  WIDE_CELLS(
      1_500_000,
      "cells in rows of over 4,096 cells",
      "Split it, or save the sheet with its columns as rows."),
  CELL_LENGTH(1_000_000, "characters in a cell", "Shorten the text."),
  ROW_LENGTH(16_000_000, "characters in a row", "Shorten its texts."),
  /** Bounds a reader's buffer. The longest cell fits, even if most of its text is escaped. */
  XML_ITEM_BYTES(8 << 20, "bytes in one cell or XML tag", "Shorten the text."),
  MERGES(2_000_000, "merged ranges on a sheet", "Unmerge the cells or split the sheet."),
  STYLES(1_000_000, "cell styles", "Clear the formatting that is not needed."),
  NAMES_LENGTH(
      16_000_000,
      "characters in one list of sheets, links or authors",
      "Split it into smaller workbooks."),
  /** Bounds a parser that gathers a whole line, row or tag before it returns. */
  ITEM_CHARACTERS(8_000_000, "characters", "Shorten or split it."),
  /** A few bytes of ods can ask for billions of copies. */
  REPEATED_CELLS(
      20_000_000, "cells that repeat a neighbour", "Clear the filled cells beyond the data."),
  UNORDERED_CELLS(
      3_000_000, "cells stored out of order", "Open the file in Excel and save it again."),
  /** Writers aim at 128 MB. */
  ROW_GROUP_BYTES(200 << 20, "bytes in a Parquet row group", "Write smaller row groups."),
  JSON_NAME_LENGTH(1_000, "characters in a field's name", "Shorten the name."),
  JSON_DEPTH(64, "levels of JSON nesting", "Flatten the records."),
  XML_DEPTH(256, "levels of XML nesting", "Save it again from Excel.");

  private final long maximum;
  private final String unit;
  private final String fix;

  Limits(long maximum, String unit, String fix) {
    this.maximum = maximum;
    this.unit = unit;
    this.fix = fix;
  }

  public long maximum() {
    return maximum;
  }

  /** Refuses the file if {@code amount} is over the limit. */
  public void check(long amount) {
    if (amount > maximum) {
      throw exceeded("The file");
    }
  }

  /** As {@link #check(long)}, naming the cell. */
  public void check(long amount, int row, int column) {
    if (amount > maximum) {
      throw exceeded("Cell " + Addresses.cell(row, column));
    }
  }

  /** The refusal for a {@code place} such as "Line 12". */
  public UnreadableFileException exceeded(String place) {
    return new UnreadableFileException(
        String.format(
            Locale.ROOT, "%s is over the limit of %,d %s. %s", place, maximum, unit, fix));
  }
}
