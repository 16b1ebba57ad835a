package io.sheetberg.conform.records;

import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.result.InvalidRecord.Violation;
import io.sheetberg.conform.vectors.Hashes;
import io.sheetberg.contract.Check;
import io.sheetberg.contract.Contract;
import io.sheetberg.workbook.Row;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rules that read a whole typed record: {@code skip_when}, {@code checks} and {@code key}. */
final class RecordRules {
  /** A check with the writers that it reads. */
  private static final class BoundCheck {
    private final Check check;
    private final List<ColumnWriter> writers;
    private final @Nullable Object[] values;

    BoundCheck(Check check, List<ColumnWriter> all) {
      this.check = check;
      this.writers = named(check.columns(), all);
      this.values = new Object[writers.size()];
    }

    Check.Truth evaluate(int at) {
      for (int column = 0; column < values.length; column++) {
        values[column] = writers.get(column).vector().value(at);
      }
      return check.evaluate(values);
    }
  }

  private final List<ColumnWriter> writers;
  private final @Nullable BoundCheck skipWhen;
  private final BoundCheck[] checks;
  private final List<ColumnWriter> key;
  private final List<String> requiredKey;
  private final long[] nameHashes;
  private final KeyIndex earlierSheets;
  private final KeyIndex thisSheet;

  RecordRules(
      @Nullable Contract contract,
      List<ColumnWriter> writers,
      KeyIndex earlierSheets,
      KeyIndex thisSheet) {
    this.writers = writers;
    this.earlierSheets = earlierSheets;
    this.thisSheet = thisSheet;
    Check filter = contract == null ? null : contract.skipWhen();
    this.skipWhen = filter == null ? null : new BoundCheck(filter, writers);
    List<Check> all = contract == null ? List.of() : contract.checks();
    this.checks = all.stream().map(c -> new BoundCheck(c, writers)).toArray(BoundCheck[]::new);
    this.key = named(contract == null ? List.of() : contract.key(), writers);
    this.requiredKey =
        contract != null && contract.isKeyedAcrossFiles() ? contract.key() : List.of();
    key.forEach(ColumnWriter::makeStrict);
    named(contract == null ? List.of() : contract.partitionBy(), writers)
        .forEach(ColumnWriter::makeStrict);
    all.forEach(check -> named(check.columns(), writers).forEach(ColumnWriter::makeStrict));
    this.nameHashes = writers.stream().mapToLong(f -> Hashes.of(f.input().name())).toArray();
  }

  /**
   * Adds to the record's errors.
   *
   * @return the kind of skipped row that the record is, or null
   */
  @Nullable String apply(Row record, int valueColumn, int at, List<Violation> errors) {
    if (skipWhen != null && skipWhen.evaluate(at) == Check.Truth.TRUE) {
      return "filtered";
    }
    for (BoundCheck bound : checks) {
      Check.Truth outcome = bound.evaluate(at);
      if (outcome == Check.Truth.FALSE || outcome == Check.Truth.ERROR) {
        String verb = outcome == Check.Truth.FALSE ? "is not true" : "cannot be worked out";
        String problem = "`" + bound.check.expression().strip() + "` " + verb;
        errors.add(violation(bound.check.name(), problem, bound.writers, record, valueColumn));
      }
    }
    boolean isKeyed = !(key.isEmpty() && requiredKey.isEmpty()) && errors.isEmpty();
    return isKeyed && isRepeat(record, valueColumn, at, errors) ? "duplicate" : null;
  }

  private boolean isRepeat(Row record, int valueColumn, int at, List<Violation> errors) {
    long hash = 0;
    boolean hasValue = false;
    for (ColumnWriter field : key) {
      hasValue |= !field.vector().isNull(at);
      hash = Hashes.mix(hash + field.vector().hash(at));
    }
    if (!hasValue) {
      // Overlapping files would each add such a record again.
      if (!requiredKey.isEmpty()) {
        String problem = "it has no key; fill in " + String.join(", ", requiredKey);
        errors.add(violation("key", problem, key, record, valueColumn));
      }
      return false;
    }
    long entry = KeyIndex.entry(recordHash(at), record.rowNumber());
    long here = thisSheet.find(hash);
    long first = here != KeyIndex.NONE ? here : earlierSheets.find(hash);
    if (first == KeyIndex.NONE) {
      thisSheet.add(hash, entry);
      return false;
    }
    if (!KeyIndex.isSameRecord(first, entry)) {
      String place = "row " + KeyIndex.row(first) + (first == here ? "" : " of an earlier sheet");
      String problem = place + " has the same key and other values";
      errors.add(violation("key", problem, key, record, valueColumn));
    }
    return errors.isEmpty();
  }

  /**
   * Ignores the order of the columns and those that are null, since both differ from sheet to
   * sheet.
   */
  private long recordHash(int at) {
    long hash = 0;
    for (int column = 0; column < nameHashes.length; column++) {
      long value = writers.get(column).vector().hash(at);
      hash += value == 0 ? 0 : Hashes.mix(value + nameHashes[column]);
    }
    return hash;
  }

  /** Points at the first of the rule's columns, and lists them all. */
  static Violation violation(
      String rule, String problem, List<ColumnWriter> read, Row record, int valueColumn) {
    String values =
        read.stream()
            .map(field -> field.messages().describe(record, valueColumn))
            .collect(Collectors.joining(", "));
    String broken = "Row " + record.rowNumber() + " breaks " + rule + ": " + problem;
    if (read.isEmpty()) {
      return new Violation(null, null, null, rule, broken + ".");
    }
    String message = broken + " (" + values + ").";
    ColumnInput first = read.get(0).input();
    int cell = record.indexOf(first.slot());
    return new Violation(
        first.name(),
        first.locator().cell(record, valueColumn),
        cell < 0 || read.get(0).messages().isSensitive() ? null : CellDisplay.asSent(record, cell),
        rule,
        message);
  }

  static List<ColumnWriter> named(List<String> names, List<ColumnWriter> writers) {
    return names.stream()
        .flatMap(name -> writers.stream().filter(field -> field.input().name().equals(name)))
        .toList();
  }
}
