package io.sheetberg.conform.records;

import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.cells.CellClassifier;
import io.sheetberg.conform.cells.CellKind;
import io.sheetberg.conform.cells.ValueFault;
import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.convert.ColumnFormat;
import io.sheetberg.conform.convert.Converter;
import io.sheetberg.conform.convert.NumberConverter;
import io.sheetberg.conform.profile.ColumnProfiler;
import io.sheetberg.conform.profile.Repeat;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.InvalidRecord.Violation;
import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.conform.vectors.ColumnStatsCollector;
import io.sheetberg.conform.vectors.VectorBuilder;
import io.sheetberg.contract.ColumnSource;
import io.sheetberg.contract.Sensitivity;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.Identifiers;
import io.sheetberg.values.Names;
import io.sheetberg.values.Placeholders;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One business column, compiled for one pass: from a cell to a checked value in a vector. */
public final class ColumnWriter {
  private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");

  private final ColumnInput input;
  private final ColumnProfiler profiler;
  private final CellClassifier classifier;
  private final ColumnFormat format;
  private final ColumnType type;
  private final boolean isText;
  private final boolean isComputed;
  private final Converter converter;
  private final RepeatedTexts repeats;
  private final boolean takesPlainValues;

  /** The stored or plain values that can take the short way, or null. */
  private final @Nullable CellType usualType;

  private final @Nullable ValueRules rules;
  private final ColumnStatsCollector stats;
  private final CellMessages messages;
  private final List<ValueFault> faults = new ArrayList<>();
  private final ColumnNotes notes = new ColumnNotes();
  private final boolean isAmount;
  private final boolean isRate;
  private boolean isStrict;
  private boolean isProfiling;

  public ColumnWriter(
      ColumnInput input, ColumnProfiler profiler, ColumnFormat format, FileContext file) {
    this.input = input;
    this.isComputed = input.rule().source() instanceof ColumnSource.Computed;
    this.profiler = profiler;
    this.classifier = profiler.classifier();
    this.format = format;
    // A column without a type has no value to convert. If one turns up, the sheet is read again.
    this.type = Objects.requireNonNullElse(format.type(), ColumnType.STRING);
    this.isText = ColumnType.STRING.equals(format.type());
    this.converter = Converter.of(type, input.rule(), format, classifier, file);
    this.repeats = new RepeatedTexts(converter);
    this.takesPlainValues = classifier.takesPlainValues();
    this.stats = new ColumnStatsCollector(type);
    this.messages = new CellMessages(input, type);
    this.isAmount = isNumeric() && !Identifiers.isPosition(input.label());
    this.isRate = isAmount && Identifiers.isRate(input.label());
    this.isStrict =
        profiler.origin() == BusinessColumn.Origin.DECLARED
            || input.rule().required()
            || ValueRules.hasAny(input.rule());
    this.rules =
        ValueRules.hasAny(input.rule())
            ? new ValueRules(
                input.rule(),
                type,
                converter.vector,
                ValueRules.allowed(input.rule(), format, type, classifier, file))
            : null;
    this.usualType =
        rules == null && format.type() != null && takesPlainValues ? converter.plainType() : null;
  }

  /**
   * Counts each cell that is read from now on. Earlier cells were profiled before the writer was
   * made.
   */
  public void startProfiling() {
    isProfiling = true;
  }

  /**
   * Sets the vector's value at {@code at}, and adds what is wrong. {@code cell} is negative if
   * empty.
   */
  void read(Row record, int cell, int at, int valueColumn, CellFaults found) {
    if (cell < 0) {
      if (!isComputed) {
        setNull(record, cell, at, valueColumn, found);
      }
    } else if (record.valueType(cell) == usualType && readUsual(record, cell, at)) {
      notes.countFit();
    } else if (record.valueType(cell) != CellType.TEXT) {
      boolean needsText =
          record.isPlain(cell)
              && !(takesPlainValues && (isText || record.valueType(cell) == converter.plainType()));
      convert(
          record, cell, needsText ? classifier.text(record, cell) : null, at, valueColumn, found);
    } else {
      Repeat repeat = record.style(cell).struck() ? null : repeats.write(record, cell, at);
      if (repeat == null) {
        readNewText(record, cell, at, valueColumn, found);
      } else if (isProfiling) {
        profiler.countAgain(repeat);
      }
    }
  }

  /** The short way for a value of the column's own type. False if the cell takes the long one. */
  private boolean readUsual(Row record, int cell, int at) {
    CellKind kind = usualType == CellType.NUMBER ? CellKind.NUMBER : CellKind.DATE;
    boolean fits =
        !record.style(cell).struck()
            && !record.isMergeCopy(cell)
            && converter.convert(record, cell, kind, null, at) == null;
    if (fits && isProfiling) {
      profiler.countValue(record, cell, kind);
    }
    return fits;
  }

  private void readNewText(Row record, int cell, int at, int valueColumn, CellFaults found) {
    String text = classifier.text(record, cell);
    CellKind kind = convert(record, cell, text, at, valueColumn, found);
    Repeat repeat = kind == null ? null : profiler.repeat(kind);
    if (repeat != null && record.text(cell).equals(text)) {
      repeats.add(record, cell, repeat, at);
    }
  }

  /** Gives the cell's kind if it has become a value that breaks no rule; else null. */
  private @Nullable CellKind convert(
      Row record, int cell, @Nullable String text, int at, int valueColumn, CellFaults found) {
    CellKind kind =
        isProfiling ? profiler.count(record, cell, text) : profiler.classify(record, cell, text);
    if (record.style(cell).struck() && kind != CellKind.EMPTY && found.heedsStrikes) {
      clear(at);
      addMisfit(messages.violation(CellMessages.STRUCK, record, cell, valueColumn), found);
      found.struck++;
      return null;
    }
    if (format.type() == null || !isValue(kind)) {
      readNoValue(record, cell, kind, at, valueColumn, found);
      return null;
    }
    if (text != null
        && kind == CellKind.NUMBER
        && format.notation().isFootnote(classifier.number)) {
      readNoValue(record, cell, CellKind.NO_VALUE, at, valueColumn, found);
      return null;
    }
    if (isAmount
        && record.isMergeCopy(cell)
        && kind == CellKind.NUMBER
        && isAddedUp(record, cell)) {
      clear(at);
      return null;
    }
    ValueFault fault = converter.convert(record, cell, kind, text, at);
    if (fault != null) {
      converter.vector.clear(at);
      Violation misfit = messages.violation(fault, record, cell, valueColumn);
      addMisfit(misfit, found);
      if (!isStrict && text != null && Placeholders.isWithheld(text)) {
        found.withheld++;
      } else if (kind != CellKind.UNDECIDED) {
        notes.countMisfit(misfit.message());
      }
      return null;
    }
    notes.countFit();
    if (rules != null) {
      rules.check(record, cell, text, at, faults);
      if (!faults.isEmpty()) {
        faults.forEach(
            broken -> found.errors.add(messages.violation(broken, record, cell, valueColumn)));
        faults.clear();
        return null;
      }
    }
    return kind;
  }

  /**
   * From now on a cell that does not fit is an error, because a contract's rule reads the column.
   */
  void makeStrict() {
    isStrict = true;
  }

  /** Whether the column's numbers measure something, as a year or a row's number does not. */
  public boolean isAmount() {
    return isAmount;
  }

  /** Notes a cell of a valid record that is in {@code source_unread}. */
  void countUnread(Row record, int cell, int valueColumn) {
    stats.countUnread();
    notes.unreadCells().add(input.locator().cell(record, valueColumn));
    countExcluded(record, cell);
  }

  public ColumnNotes notes() {
    return notes;
  }

  /** Notes the amount, if there is one, in a cell that does not reach the table. */
  void countExcluded(Row record, int cell) {
    if (cell >= 0 && converter instanceof NumberConverter numbers) {
      String text = classifier.text(record, cell);
      if (classifier.classify(record, cell, text) == CellKind.NUMBER) {
        stats.countExcluded(numbers.amount(record, cell, text));
      }
    }
  }

  /** As {@link #read}, for a computed column, whose cell is added once the others are read. */
  void readComputed(Row record, int at, int valueColumn, CellFaults found) {
    int cell = record.indexOf(input.slot());
    if (cell < 0) {
      setNull(record, cell, at, valueColumn, found);
    } else {
      read(record, cell, at, valueColumn, found);
    }
  }

  /** False for a column that is only read and checked. */
  public boolean isStored() {
    return input.rule().sensitive() != Sensitivity.DROP;
  }

  BusinessColumn column() {
    String doc = Objects.requireNonNullElse(input.rule().description(), input.header());
    return new BusinessColumn(input.name(), type, Names.doc(doc), profiler.origin());
  }

  public TableOutline.Heading heading() {
    return new TableOutline.Heading(input.name(), input.header(), format.type());
  }

  public ColumnInput input() {
    return input;
  }

  public ColumnProfiler profiler() {
    return profiler;
  }

  public ColumnFormat format() {
    return format;
  }

  CellMessages messages() {
    return messages;
  }

  VectorBuilder vector() {
    return converter.vector;
  }

  public ColumnStatsCollector stats() {
    return stats;
  }

  public boolean isNumeric() {
    return ColumnStatsCollector.isNumeric(type);
  }

  private void addMisfit(Violation misfit, CellFaults found) {
    (isStrict ? found.errors : found.unread).add(misfit);
  }

  /**
   * Whether a merged number is an amount, and no label, year or rate that holds for each record.
   */
  private boolean isAddedUp(Row record, int cell) {
    return cell > 0 && !isRate && !YEAR.matcher(record.asText(cell)).matches();
  }

  private boolean isValue(CellKind kind) {
    return switch (kind) {
      case EMPTY, NO_VALUE, BROKEN -> false;
      case MISSING -> isText;
      case UNDECIDED, NUMBER, DATE, TIMESTAMP, BOOLEAN, TEXT -> true;
    };
  }

  private void readNoValue(
      Row record, int cell, CellKind kind, int at, int valueColumn, CellFaults found) {
    if (kind == CellKind.BROKEN) {
      clear(at);
      ValueFault fault =
          record.type(cell) == CellType.UNSAVED ? CellMessages.UNSAVED : CellMessages.BROKEN;
      addMisfit(messages.violation(fault, record, cell, valueColumn), found);
      return;
    }
    if (kind == CellKind.NO_VALUE || kind == CellKind.UNDECIDED) {
      (kind == CellKind.NO_VALUE ? notes.noValues() : notes.placeholders())
          .add(input.locator().cell(record, valueColumn));
    }
    setNull(record, cell, at, valueColumn, found);
  }

  private void setNull(Row record, int cell, int at, int valueColumn, CellFaults found) {
    clear(at);
    if (input.rule().required()) {
      found.errors.add(messages.violation(CellMessages.REQUIRED, record, cell, valueColumn));
    }
  }

  private void clear(int at) {
    if (format.type() != null) {
      converter.vector.clear(at);
    }
  }
}
