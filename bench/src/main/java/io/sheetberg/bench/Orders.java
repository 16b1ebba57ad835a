package io.sheetberg.bench;

import java.io.IOException;

/** A table that is fed by many small workbooks. */
final class Orders {
  static final String TABLE = "orders";
  static final String CONTRACT =
      Site.contract(TABLE, "columns: {order: string, customer: string, amount: double}");

  private Orders() {}

  /** With five digits, since four would be a year. */
  static String path(int number) {
    return TABLE + "/branch_" + (30_000 + number) + ".xlsx";
  }

  static void drop(Site site, int first, int count) throws IOException {
    for (int number = first; number < first + count; number++) {
      site.drop(Inputs.smallFile(number), path(number));
    }
  }

  static void expect(Site site, long files) {
    Report.agree("Sheetberg", files * Inputs.SMALL_FILE_ROWS, site.rows(TABLE));
  }
}
