package io.sheetberg.bench;

import java.util.List;
import java.util.Locale;

/** What a column of a generated workbook holds. */
enum Kind {
  /** One of 20,000 texts. */
  CUSTOMER("string"),
  /** One of 12 texts. */
  REGION("string"),
  DAY("date"),
  UNITS("long"),
  AMOUNT("decimal(18,2)"),
  RATIO("double"),
  FLAG("boolean"),
  /** A text that never repeats. */
  TOKEN("string");

  static final List<Kind> MIX =
      List.of(
          CUSTOMER, REGION, DAY, UNITS, AMOUNT, RATIO, FLAG, CUSTOMER, REGION, DAY, UNITS, AMOUNT,
          CUSTOMER, REGION, UNITS, AMOUNT);

  private final String type;

  Kind(String type) {
    this.type = type;
  }

  /** As a contract, Iceberg and Spark all spell it. */
  String type() {
    return type;
  }

  String header(int column) {
    return name().toLowerCase(Locale.ROOT) + "_" + (column + 1);
  }
}
