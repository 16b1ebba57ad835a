package io.sheetberg.report;

import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.conform.result.Target;
import io.sheetberg.workbook.Row;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The rows of one pass over a sheet that are not plain records, up to a limit. */
final class SheetRoles implements SheetSink {
  private static final String RECORD = "record";

  private static final int MOST_ROLES = 10_000;

  record Role(String name, String reason) {}

  private final Consumer<SheetRoles> onKeep;
  private final Map<Integer, Role> roles = new HashMap<>();
  private final Set<String> badCells = new HashSet<>();

  SheetRoles(Consumer<SheetRoles> onKeep) {
    this.onKeep = onKeep;
  }

  Role of(int row) {
    return roles.getOrDefault(row, new Role(RECORD, ""));
  }

  boolean isBad(String cell) {
    return badCells.contains(cell);
  }

  @Override
  public void seen(Row row, String role, String reason) {
    if (!role.equals(RECORD) && roles.size() < MOST_ROLES) {
      roles.put(row.rowNumber(), new Role(role, reason));
    }
  }

  @Override
  public void outline(TableOutline table) {
    table.layout().head().headerRows().forEach(row -> roles.put(row, new Role("header", "")));
  }

  @Override
  public void invalid(Target target, InvalidRecord record) {
    if (roles.size() < MOST_ROLES) {
      roles.put(record.row(), new Role("invalid", record.reason()));
      record
          .errors()
          .forEach(error -> badCells.addAll(AuditReader.Fault.cells(String.valueOf(error.cell()))));
    }
  }

  @Override
  public void records(RecordBatch batch) {}

  @Override
  public void keep() {
    onKeep.accept(this);
  }
}
