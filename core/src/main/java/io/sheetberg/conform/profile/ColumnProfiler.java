package io.sheetberg.conform.profile;

import com.google.common.base.CharMatcher;
import io.sheetberg.conform.cells.CellClassifier;
import io.sheetberg.conform.cells.CellKind;
import io.sheetberg.conform.convert.ColumnFormat;
import io.sheetberg.conform.convert.Notation;
import io.sheetberg.conform.profile.NotationCounter.Brackets;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.vectors.ColumnStatsCollector;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Identifiers;
import io.sheetberg.values.Names;
import io.sheetberg.values.Placeholders;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts a column's cells by kind and convention, to infer its type and format. The counts do not
 * depend on the format that the pass is using, so they can show that it was wrong.
 */
public final class ColumnProfiler {
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  /** Words are remarks in a column that has this many amounts or dates for each. */
  private static final int VALUES_PER_REMARK = 3;

  /** With more marks than this for each amount or date, the column is one of ticks or codes. */
  private static final int WITHHELD_PER_VALUE = 3;

  // The look-behind keeps out headers such as "Sales to date", which stand over amounts.
  private static final Pattern DATE_HEADER =
      Pattern.compile("(?:.* )?(?<!to |by |per |at )(?:date|datum|fecha)|date of .*");

  private final ColumnId id;
  private final String label;
  private final CellClassifier classifier;
  private final @Nullable ColumnType fixedType;
  private final BusinessColumn.Origin origin;
  private final boolean isText;
  private final NumberProfile numbers = new NumberProfile();
  private final DateProfile dateProfile = new DateProfile();
  private boolean hasCells;
  private long values;
  private long dates;
  private long booleans;
  private long words;
  private long withheld;
  private Repeat lastText = Repeat.TEXT;
  private boolean hasTime;
  private boolean hasMidnight;

  /** {@code fixedType} is null if the type is to be inferred. */
  ColumnProfiler(
      ColumnId id,
      String label,
      CellClassifier classifier,
      @Nullable ColumnType fixedType,
      BusinessColumn.Origin origin) {
    this.id = id;
    this.label = label;
    this.classifier = classifier;
    this.fixedType = fixedType;
    this.origin = origin;
    this.isText = ColumnType.STRING.equals(fixedType);
  }

  ColumnId id() {
    return id;
  }

  public CellClassifier classifier() {
    return classifier;
  }

  public BusinessColumn.Origin origin() {
    return origin;
  }

  /** Whether the column has cells, and only they say what its type is. */
  public boolean isGuessed() {
    return fixedType == null && hasCells;
  }

  ConventionVote<DecimalMark> marks() {
    return numbers.marks;
  }

  public ThousandsGuess thousands() {
    return numbers.thousands;
  }

  boolean hasBracketedAmount() {
    return numbers.notations.hasBracketedAmount();
  }

  /**
   * A declared type takes any number, and a string column only has to keep its currencies apart.
   */
  Notation notation(Brackets brackets) {
    ColumnType type = type();
    Notation found = numbers.notations.result(numbers.count, brackets);
    if (type != null && ColumnStatsCollector.isNumeric(type)) {
      return origin == BusinessColumn.Origin.DECLARED
          ? new Notation(null, false, false, found.negatesMarked())
          : found;
    }
    return ColumnType.STRING.equals(type)
        ? new Notation(found.currency(), false, false, false)
        : Notation.PLAIN;
  }

  DateProfile dates() {
    return dateProfile;
  }

  String label() {
    return label;
  }

  /** See {@link DateProfile#looksSwapped}. A declared type takes stored dates as they are. */
  public boolean looksSwapped() {
    return origin != BusinessColumn.Origin.DECLARED && dateProfile.looksSwapped();
  }

  /** The numbers' usual currency, or % if most are percentages; else null. */
  public @Nullable String symbol() {
    return numbers.notations.symbol(numbers.count);
  }

  /** What a cell is, without counting it. {@code text} is the {@link CellClassifier#text}. */
  public CellKind classify(Row row, int cell, @Nullable String text) {
    return isText
        ? classifier.classifyUnparsed(row, cell, text)
        : classifier.classify(row, cell, text);
  }

  /** Counts a cell that is not being converted. */
  public void count(Row row, int cell) {
    boolean needsNoText = row.isPlain(cell) && classifier.takesPlainValues();
    count(row, cell, needsNoText ? null : classifier.text(row, cell));
  }

  /** As {@link #classify}, and counts the cell. */
  public CellKind count(Row row, int cell, @Nullable String text) {
    CellKind kind = classify(row, cell, text);
    hasCells = true;
    switch (kind) {
      case EMPTY, MISSING, UNDECIDED, NO_VALUE, BROKEN -> {
        values--;
        hasMidnight |= row.type(cell) == CellType.TIME;
      }
      case NUMBER -> numbers.count(row, cell, text, classifier.number);
      case DATE, TIMESTAMP -> countDate(kind, row, cell, text);
      case BOOLEAN -> booleans++;
      case TEXT -> {
        lastText = fixedType == null && text != null ? kindOf(text) : Repeat.TEXT;
        countText(lastText);
      }
    }
    values++;
    return kind;
  }

  /** As {@link #count}, for a stored or plain value that is known to be a number or a date. */
  public void countValue(Row row, int cell, CellKind kind) {
    hasCells = true;
    values++;
    if (kind == CellKind.NUMBER) {
      numbers.count(row, cell, null, classifier.number);
    } else {
      countDate(kind, row, cell, null);
    }
  }

  /** How the text just classified would be counted again; null if that takes the text. */
  public @Nullable Repeat repeat(CellKind kind) {
    return switch (kind) {
      case TEXT -> lastText;
      case BOOLEAN -> Repeat.BOOLEAN;
      case DATE, TIMESTAMP -> DateProfile.repeat(classifier.date);
      default -> null;
    };
  }

  /** As {@link #count}, for a text that has been counted before. */
  public void countAgain(Repeat repeat) {
    values++;
    switch (repeat) {
      case TEXT, WORD, WITHHELD -> countText(repeat);
      case BOOLEAN -> booleans++;
      case DATE, AMBIGUOUS_DATE, DAY_FIRST_DATE, MONTH_FIRST_DATE -> {
        dates++;
        dateProfile.count(repeat);
      }
    }
  }

  private static Repeat kindOf(String text) {
    if (Placeholders.isWithheld(text)) {
      return Repeat.WITHHELD;
    }
    return DIGIT.matchesAnyOf(text) ? Repeat.TEXT : Repeat.WORD;
  }

  private void countText(Repeat text) {
    words += text == Repeat.WORD ? 1 : 0;
    withheld += text == Repeat.WITHHELD ? 1 : 0;
  }

  /**
   * How many values have a vote. Among amounts or dates, {@code <5} or {@code New site} says why
   * there is none, and nothing about the type of the others.
   */
  private long voters() {
    long typed = dates + numbers.count;
    if (typed * WITHHELD_PER_VALUE < withheld || (dates == 0 && Identifiers.isPosition(label))) {
      return values;
    }
    boolean areRemarks =
        typed >= words * VALUES_PER_REMARK && (dates > 0 || numbers.mayBeAmounts());
    return values - withheld - (areRemarks ? words : 0);
  }

  /** The type that 90% of the voters have, else string; null if there is no value yet. */
  @Nullable ColumnType type() {
    if (fixedType != null || values == 0) {
      return fixedType == null && hasMidnight ? ColumnType.STRING : fixedType;
    }
    long voters = words + withheld == 0 ? values : voters();
    if (ConventionVote.isNineInTen(numbers.count - numbers.notations.foreign(), voters)
        && !areSerialDates()) {
      return numbers.areCodes(label) ? ColumnType.STRING : ColumnType.DOUBLE;
    }
    long serials = numbers.serials;
    // Among dates, a serial number is a date that has lost its format.
    if (ConventionVote.isNineInTen(
        dates + (dates >= serials || areSerialDates() ? serials : 0), voters)) {
      return hasTime ? ColumnType.TIMESTAMP : ColumnType.DATE;
    }
    return ConventionVote.isNineInTen(booleans, values) ? ColumnType.BOOLEAN : ColumnType.STRING;
  }

  /** Whether two formats give the same records for the cells counted so far. */
  public boolean readsAlike(ColumnFormat one, ColumnFormat other) {
    ColumnType type = one.type();
    if (type == null || !type.equals(other.type())) {
      return type == null && other.type() == null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> true;
      case STRING -> one.notation().equals(other.notation());
      case LONG, DOUBLE, DECIMAL ->
          numbers.marks.readsAlike(one.marks(), other.marks())
              && one.notation().equals(other.notation());
      case DATE, TIMESTAMP ->
          dateProfile.orders.readsAlike(one.orders(), other.orders())
              && one.years() == other.years()
              && (!dateProfile.hasShortYear() || one.year() == other.year());
    };
  }

  private boolean areSerialDates() {
    return numbers.mayAllBeDates() && DATE_HEADER.matcher(Names.words(label)).matches();
  }

  private void countDate(CellKind kind, Row row, int cell, @Nullable String text) {
    dates++;
    hasTime |= kind == CellKind.TIMESTAMP;
    if (text != null) {
      dateProfile.countText(classifier.date, text);
    } else if (row.isPlain(cell)) {
      dateProfile.countPlain((long) row.number(cell));
    } else {
      dateProfile.countStored((long) row.number(cell));
    }
  }
}
