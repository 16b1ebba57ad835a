package io.sheetberg.inspect;

import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.conform.result.Target;
import io.sheetberg.inspect.SheetModelJson.RowRoles;
import io.sheetberg.layout.LabelledValue;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Keeps as much of one pass over a sheet as fits a terminal, however long the sheet is. */
final class SheetPreview implements SheetSink {
  private static final int ROWS_OF_A_RUN = 3;
  private static final int MOST_RUNS = 60;
  private static final int MOST_RECORDS = 5;
  private static final int MOST_ERRORS = 10;

  /** Rows that follow one another in one role: the first few, and the last. */
  static final class RoleRun {
    final String role;
    final List<SeenRow> rows = new ArrayList<>();
    long elided;

    private RoleRun(String role) {
      this.role = role;
    }
  }

  record SeenRow(Row row, String reason) {}

  private final String name;
  private final Consumer<SheetPreview> onKeep;
  private final List<RoleRun> runs = new ArrayList<>();
  private final List<TableOutline> tables = new ArrayList<>();
  // Two tables of a sheet may have equal targets.
  private final IdentityHashMap<Target, List<List<String>>> records = new IdentityHashMap<>();
  private final IdentityHashMap<Target, List<InvalidRecord>> errors = new IdentityHashMap<>();
  private final List<RowRoles> roles = new ArrayList<>();
  private List<LabelledValue> labelledValues = List.of();
  private long rowsLeftOut;

  SheetPreview(String name, Consumer<SheetPreview> onKeep) {
    this.name = name;
    this.onKeep = onKeep;
  }

  String name() {
    return name;
  }

  /** The sheet's first runs and its last. */
  List<RoleRun> runs() {
    return runs;
  }

  /** The rows of the runs between them. */
  long rowsLeftOut() {
    return rowsLeftOut;
  }

  List<TableOutline> tables() {
    return tables;
  }

  /** The first valid records: each one's row, then its values. */
  List<List<String>> records(Target target) {
    return records.getOrDefault(target, List.of());
  }

  List<InvalidRecord> errors(Target target) {
    return errors.getOrDefault(target, List.of());
  }

  /** The role of every row but the headers'. */
  List<RowRoles> roles() {
    return roles;
  }

  List<LabelledValue> labelledValues() {
    return labelledValues;
  }

  @Override
  public void labelled(List<LabelledValue> values) {
    labelledValues = values;
  }

  @Override
  public void seen(Row row, String role, String reason) {
    int number = row.rowNumber();
    RowRoles above = roles.isEmpty() ? null : roles.get(roles.size() - 1);
    if (above != null && above.equals(new RowRoles(above.first(), number - 1, role, reason))) {
      roles.set(roles.size() - 1, new RowRoles(above.first(), number, role, reason));
    } else {
      roles.add(new RowRoles(number, number, role, reason));
    }
    if (runs.isEmpty() || !runs.get(runs.size() - 1).role.equals(role)) {
      if (runs.size() == MOST_RUNS) {
        RoleRun dropped = runs.remove(MOST_RUNS * 3 / 4);
        rowsLeftOut += dropped.rows.size() + dropped.elided;
      }
      runs.add(new RoleRun(role));
    }
    RoleRun run = runs.get(runs.size() - 1);
    if (run.rows.size() > (role.equals("record") ? ROWS_OF_A_RUN : 3 * ROWS_OF_A_RUN)) {
      run.rows.remove(run.rows.size() - 1);
      run.elided++;
    }
    run.rows.add(new SeenRow(row, reason));
  }

  @Override
  public void outline(TableOutline table) {
    tables.add(table);
  }

  @Override
  public void records(RecordBatch batch) {
    List<List<String>> first = records.computeIfAbsent(batch.target(), t -> new ArrayList<>());
    for (int record = 0; record < batch.size() && first.size() < MOST_RECORDS; record++) {
      List<String> values = new ArrayList<>(List.of(String.valueOf(batch.sourceRows()[record])));
      for (int column = 0; column < batch.vectors().size(); column++) {
        values.add(Objects.requireNonNullElse(batch.text(column, record), ""));
      }
      first.add(values);
    }
  }

  @Override
  public void invalid(Target target, InvalidRecord record) {
    List<InvalidRecord> first = errors.computeIfAbsent(target, t -> new ArrayList<>());
    if (first.size() < MOST_ERRORS) {
      first.add(record);
    }
  }

  @Override
  public void keep() {
    onKeep.accept(this);
  }
}
