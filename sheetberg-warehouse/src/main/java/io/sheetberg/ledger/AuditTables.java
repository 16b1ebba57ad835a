package io.sheetberg.ledger;

import static org.apache.iceberg.types.Types.NestedField.optional;

import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.TableShape;
import java.util.List;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** The {@code ingest_*} tables, in which the job accounts for every file and row. */
public final class AuditTables {
  private static final Type TEXT = Types.StringType.get();
  private static final Type COUNT = Types.LongType.get();
  private static final Type ROW = Types.IntegerType.get();
  private static final Type AMOUNT = Types.DoubleType.get();

  /** In UTC, without a zone: Athena's views refuse a timestamp that has one. */
  private static final Type TIME = Types.TimestampType.withoutZone();

  public static final TableShape FILES =
      table(
          Journal.LEDGER,
          optional(1, Lineage.FILE, TEXT),
          optional(2, "status", TEXT),
          optional(3, "reason", TEXT),
          optional(4, "sha256", TEXT),
          optional(5, "live_sha256", TEXT),
          optional(6, "size_bytes", COUNT),
          optional(7, "modified_at", TIME),
          optional(8, "loaded_at", TIME),
          optional(9, "repaired", Types.BooleanType.get()),
          optional(10, "rows_valid", COUNT),
          optional(11, "rows_invalid", COUNT),
          optional(12, "rows_skipped", COUNT),
          optional(13, "comments", COUNT),
          optional(14, "generation", COUNT, "The commit that last changed this row"),
          optional(15, "mark", TEXT, "For the job: what it has seen in the landing area"),
          optional(16, "state", TEXT, "For the job: what the file gave each table"));

  public static final TableShape SHEETS =
      table(
          "ingest_sheets",
          optional(1, Lineage.FILE, TEXT),
          optional(2, Lineage.SHEET, TEXT),
          optional(3, Lineage.PERIOD, TEXT),
          optional(4, "table_name", TEXT),
          optional(5, "reason", TEXT),
          optional(6, "header_rows", Types.ListType.ofOptional(20, ROW)),
          optional(7, "headers", Types.ListType.ofOptional(21, TEXT)),
          optional(8, "rows_valid", COUNT),
          optional(9, "rows_invalid", COUNT),
          optional(10, "rows_skipped", COUNT),
          optional(11, "totals_check", TEXT),
          optional(
              12,
              "statistics",
              Types.ListType.ofOptional(
                  22,
                  Types.StructType.of(
                      optional(23, "column_name", TEXT),
                      optional(24, "nulls", COUNT),
                      optional(25, "minimum", TEXT),
                      optional(26, "maximum", TEXT),
                      optional(27, "sum", AMOUNT),
                      optional(28, "invalid_sum", AMOUNT)))),
          optional(
              13, "cells_unread", COUNT, "Cells that are null, with their text in source_unread"));

  public static final TableShape SKIPPED =
      table(
          "ingest_skipped",
          optional(1, Lineage.FILE, TEXT),
          optional(2, Lineage.SHEET, TEXT),
          optional(3, Lineage.ROW, ROW),
          optional(4, "kind", TEXT),
          optional(5, "content", TEXT));

  public static final TableShape COMMENTS =
      table(
          "ingest_comments",
          optional(1, Lineage.FILE, TEXT),
          optional(2, Lineage.SHEET, TEXT),
          optional(3, Lineage.ROW, ROW),
          optional(4, Lineage.COLUMN, TEXT),
          optional(5, "author", TEXT),
          optional(6, "content", TEXT));

  public static final TableShape EVENTS =
      table(
          "ingest_events",
          optional(1, "occurred_at", TIME),
          optional(2, Lineage.FILE, TEXT),
          optional(3, "table_name", TEXT),
          optional(4, "column_name", TEXT),
          optional(5, "kind", TEXT),
          optional(6, "message", TEXT),
          optional(7, "generation", COUNT, "The commit that recorded this event"));

  /** The tables whose rows come and go with their file's. */
  public static final List<TableShape> OF_A_FILE = List.of(SHEETS, SKIPPED, COMMENTS);

  private AuditTables() {}

  /** Whether a name is one of these, or that of another table that the job keeps for itself. */
  public static boolean isInternal(String table) {
    return table.startsWith("ingest_");
  }

  private static TableShape table(String name, NestedField... columns) {
    return TableShape.of(name, List.of(columns), List.of());
  }
}
