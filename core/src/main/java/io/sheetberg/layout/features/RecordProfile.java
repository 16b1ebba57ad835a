package io.sheetberg.layout.features;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What a table's records usually look like, column by column, judged from a sample. */
public final class RecordProfile {
  private static final double USUAL = 0.6;
  private static final int SAMPLE = 200;
  private static final int FEW = 5;
  private static final Counts UNUSED = new Counts();

  /** The columns that most records fill, and the columns of numbers. */
  public final int[] usual;

  public final int[] measures;

  /** The usual columns that say what a record is about: texts, dates and a leading number. */
  public final int[] keys;

  /** The keys that are no numbers, or else the leading number. */
  public final int[] descriptions;

  /** Whether the records' labels start at several depths within one column. */
  public final boolean indented;

  /** Whether a record is usually one cell. */
  public final boolean list;

  /** The first usual column, or 0. */
  public final int stub;

  public final int lines;

  /** The greatest figure in any column, or 0. */
  double greatest;

  private final Counts[] columns;

  /** The numbers of the texts that are known to sound like no total's. */
  private final BitSet unworded = new BitSet();

  private int gaps;

  private static final class Counts {
    int filled;
    int texts;
    int figures;
    int fractions;
    int years;
    int dates;
    int bold;
    int shaded;
    int ruled;
    int sums;
    long length;
    final int[] wordings = new int[Wording.values().length];

    /** A short text that keeps standing in for a figure, such as "x" or "NR". */
    String mark = "";

    int marks;
  }

  /** Lines of one cell are labels more often than records, so they count only in a plain list. */
  public RecordProfile(List<Line> sample) {
    List<Line> wide = Items.wide(sample);
    boolean lone = wide.size() * 5 < Math.max(1, sample.size());
    List<Line> records = lone ? sample : wide;
    lines = records.size();
    columns = new Counts[records.stream().mapToInt(Line::lastColumn).max().orElse(0) + 1];
    Arrays.setAll(columns, column -> new Counts());
    records.forEach(this::add);
    indented = Items.any(records, line -> (line.indent() - records.get(0).indent()) % 100 != 0);
    usual = IntStream.range(1, columns.length).filter(this::isUsual).toArray();
    measures = IntStream.range(1, columns.length).filter(this::isMeasure).toArray();
    stub = usual.length == 0 ? 0 : usual[0];
    list = lone || (usual.length < 2 && measures.length == 0);
    keys = IntStream.of(usual).filter(column -> !isMeasure(column) || isCode(column)).toArray();
    int[] words = IntStream.of(keys).filter(column -> !isMeasure(column)).toArray();
    descriptions = words.length > 0 ? words : keys;
  }

  /** A sample from all over a long table, which leaves out no column however rarely filled. */
  public static List<Line> sample(List<Line> lines) {
    // A step that varies cannot keep hitting the subtotals of equal groups.
    int step = 1 + lines.size() / SAMPLE;
    int[] seen = new int[lines.stream().mapToInt(Line::lastColumn).max().orElse(0) + 1];
    List<Line> sample = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      boolean taken = at < FEW || Math.floorMod(Integer.rotateLeft(at * 0x9E3779B9, 16), step) == 0;
      for (int cell = 0; cell < line.size(); cell++) {
        taken |= seen[line.column(cell)]++ < FEW;
      }
      if (taken) {
        sample.add(line);
      }
    }
    return sample;
  }

  private void add(Line line) {
    gaps += line.gap > 0 ? 1 : 0;
    for (int cell = 0; cell < line.size(); cell++) {
      Counts counts = columns[line.column(cell)];
      counts.filled++;
      counts.bold += line.style(cell).bold() ? 1 : 0;
      counts.shaded += line.style(cell).filled() ? 1 : 0;
      counts.ruled += line.style(cell).topBorder() ? 1 : 0;
      counts.sums += line.row.formula(cell) == Formula.COLUMN_SUM ? 1 : 0;
      Kind kind = line.kind(cell);
      if (kind == Kind.TEXT) {
        countText(counts, line.row.asText(cell));
      } else if (kind == Kind.FIGURE) {
        double figure = line.figure(cell);
        counts.figures++;
        greatest = figure <= greatest || line.saysTotal() ? greatest : figure;
        counts.fractions += figure != Math.rint(figure) ? 1 : 0;
        counts.years += CellReader.isYear(figure) ? 1 : 0;
      } else if (kind == Kind.DATE) {
        counts.dates++;
      }
    }
  }

  private static void countText(Counts counts, String text) {
    counts.texts++;
    counts.length += text.length();
    counts.wordings[Wording.of(text).ordinal()]++;
    boolean brief = text.length() <= 3 || "<[(".indexOf(text.charAt(0)) >= 0;
    if (brief && counts.marks < 2 && !text.equals(counts.mark)) {
      counts.mark = text;
      counts.marks = 0;
    }
    counts.marks += text.equals(counts.mark) ? 1 : 0;
  }

  private int words(int column) {
    Counts counts = at(column);
    return counts.texts - (counts.marks > 1 && counts.figures > 1 ? counts.marks : 0);
  }

  /** Whether a cell is what stands in for a missing figure in a column. */
  public boolean isMark(Line line, int cell) {
    int column = line.column(cell);
    return words(column) < at(column).texts && at(column).mark.equals(line.text(cell));
  }

  /**
   * How much a text sounds like a total's. Words that nearly all of its column has say nothing, as
   * in a column of sexes that is all "Total", or a pivot table folded to its subtotals.
   */
  public Wording wording(Line line, int cell) {
    Row row = line.row;
    if (row.valueType(cell) != CellType.TEXT || unworded.get(row.textNumber(cell))) {
      return Wording.NONE;
    }
    Wording wording = Wording.of(row.text(cell));
    if (wording == Wording.NONE) {
      unworded.set(row.textNumber(cell), row.textNumber(cell) > 0);
      return wording;
    }
    int[] wordings = at(row.column(cell)).wordings;
    int same = wordings[wording.ordinal()];
    int stronger = IntStream.of(wordings).skip(wording.ordinal() + 1L).sum();
    return same > 1 && same * 5 >= (lines - stronger) * 4 ? Wording.NONE : wording;
  }

  private Counts at(int column) {
    return column < columns.length ? columns[column] : UNUSED;
  }

  /** One more than the last column in use. */
  public int width() {
    return columns.length;
  }

  public boolean isUsed(int column) {
    return at(column).filled > 0;
  }

  public boolean isRare(int column) {
    return at(column).filled * 5 <= lines * 2;
  }

  public boolean isUsual(int column) {
    return isUsed(column) && at(column).filled >= USUAL * lines;
  }

  public boolean isMeasure(int column) {
    return at(column).figures > words(column) + at(column).dates;
  }

  /** A column of numbers that is not a table's leading rank, year or identifier. */
  public boolean isAmount(int column) {
    return isMeasure(column) && !isCode(column);
  }

  private boolean isCode(int column) {
    return column == stub && usual.length > 1 && at(column).fractions == 0 && measures.length > 1;
  }

  /** Whether the column holds numbers or dates rather than words. */
  public boolean isValued(int column) {
    return at(column).figures + at(column).dates > words(column);
  }

  public boolean isDated(int column) {
    return at(column).dates > at(column).texts + at(column).figures;
  }

  public boolean holdsYears(int column) {
    return at(column).years * 2 > at(column).figures;
  }

  /** Whether a number is out of place in the column. */
  public boolean isWordy(int column) {
    return at(column).texts > 0 && at(column).figures <= 1 + at(column).texts / 20;
  }

  public double meanLength(int column) {
    return (double) at(column).length / Math.max(1, at(column).texts);
  }

  /** How many columns pass a test, such as {@link #isValued}. */
  public int count(IntPredicate test) {
    return (int) IntStream.range(1, columns.length).filter(test).count();
  }

  /** Whether an empty row comes before a line, where they are rare enough to mean something. */
  public boolean isAfterGap(Line line) {
    return line.gap > 0 && (lines <= 3 || gaps * 4 <= lines * 3);
  }

  public boolean isBold() {
    return count(column -> at(column).bold * 2 > lines) * 2 >= Math.max(1, usual.length);
  }

  /** Whether a cell is bold or shaded where its column's cells are not. */
  public boolean standsOut(Line line, int cell) {
    CellStyle style = line.style(cell);
    Counts counts = at(line.column(cell));
    return (style.bold() && counts.bold * 2 <= counts.filled)
        || (style.filled() && counts.shaded * 4 <= counts.filled);
  }

  /** Whether a cell has a rule above it where its column's cells have none. */
  public boolean isRuledOff(Line line, int cell) {
    Counts counts = at(line.column(cell));
    return line.style(cell).topBorder() && counts.ruled * 3 <= counts.filled;
  }

  /** Whether a cell sums its column, unless nearly all do, as a running balance may. */
  public boolean isSummed(Line line, int cell) {
    int column = line.column(cell);
    return line.row.formula(cell) == Formula.COLUMN_SUM
        && (at(column).sums < 3 || at(column).sums * 4 < at(column).filled * 3);
  }

  /** Whether a line has a cell or two, where records have more, and no amount. */
  public boolean isThin(Line line) {
    boolean few = line.size() <= (usual.length > 3 ? 2 : 1) && line.kind(0) != Kind.PLACEHOLDER;
    return few && !list && !hasAmount(line) && (line.isLone() || !line.saysTotal());
  }

  /** Whether a line has a figure that is more than the number of a note or of a group. */
  public boolean hasAmount(Line line) {
    return line.columns(Kind.FIGURE).anyMatch(at -> isAmount(at) || (line.size() > 1 && at > 1));
  }

  /** Whether half of a line's cells are words among values, or values among words. */
  public boolean isMisfit(Line line) {
    IntPredicate valued = column -> isValued(column) || (line.isLone() && !isUsed(column));
    IntStream values = IntStream.concat(line.columns(Kind.FIGURE), line.columns(Kind.DATE));
    long misplaced = values.filter(column -> !isValued(column) && isWordy(column)).count();
    return (misplaced + line.columns(Kind.TEXT).filter(valued).count()) * 2 >= line.size();
  }

  /** Whether a line fills all the records' keys, and is bold only if they are. */
  public boolean isLikeRecord(Line line) {
    return keys.length > 0 && line.lacks(keys) == 0 && (!line.isBold() || isBold());
  }

  /** A line's texts in the columns of numbers and dates. */
  public List<String> wordsOverValues(Line line) {
    return line.columns(Kind.TEXT).filter(this::isValued).mapToObj(line::textIn).toList();
  }

  /** Whether a line has a different label for each of the usual columns. */
  public boolean isWholeHeader(Line line) {
    return line.lacks(usual) == 0 && !line.hasRepeats();
  }

  public boolean lacksAllKeys(Line line) {
    return keys.length > 0 && line.lacks(keys) == keys.length;
  }
}
