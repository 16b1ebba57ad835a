package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Row;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Marks as plain the lines that can give no {@link Signal} by their looks, and reads their figures.
 * This is all the work done for most rows of a large sheet, so it goes over each row's cells once.
 */
public final class RecordScreen {
  private static final int NO_MEASURE = -1;
  private static final int SPIKE = 5;
  private static final double DECAY = 0.99;

  private final RecordProfile records;
  private final RowEvidence evidence;
  private final int[] measureOf;
  private final boolean[] isDescription;
  private final int firstKey;

  /** For each column of numbers, about the greatest of the latest figures. */
  private final double[] peaks;

  /** Words over a column of numbers give a repeated header away, but years do not. */
  private final boolean headerLooksPlain;

  public RecordScreen(RowEvidence evidence) {
    records = evidence.records;
    this.evidence = evidence;
    int[] measures = records.measures;
    measureOf = new int[records.width() + 1];
    Arrays.fill(measureOf, NO_MEASURE);
    for (int measure = 0; measure < measures.length; measure++) {
      measureOf[measures[measure]] = measure;
    }
    isDescription = new boolean[measureOf.length];
    IntStream.of(records.descriptions).forEach(column -> isDescription[column] = true);
    peaks = new double[measures.length];
    headerLooksPlain = measures.length == 0 || Items.any(evidence.header.lines, Line::hasFigure);
    firstKey = records.keys.length == 0 ? 0 : records.keys[0];
  }

  /**
   * Screens a line.
   *
   * @param labels how many cells of a ledger's entry to read for words of totalling. Such words
   *     further along a full entry count only where they are the table's habit.
   */
  public void mark(Line line, int labels) {
    Row row = line.row;
    double[] figures = Term.blank(peaks.length);
    int described = 0;
    boolean keyed = firstKey == 0;
    boolean plain = true;
    for (int cell = 0; cell < row.size() && plain; cell++) {
      // All the columns past the known ones share the last place.
      int column = Math.min(row.column(cell), measureOf.length - 1);
      keyed |= column == firstKey;
      described += isDescription[column] ? 1 : 0;
      if (measureOf[column] != NO_MEASURE) {
        double figure = line.figure(cell);
        figures[measureOf[column]] = figure;
        plain = !isSpike(measureOf[column], figure) && isPlainFigure(line, cell, figure);
      }
    }
    int missing = records.descriptions.length - described;
    boolean full = missing == 0 || (missing * 2 < described + missing && row.size() > 2);
    int read =
        described > 2 && missing * 3 <= described ? Math.min(labels, row.size()) : row.size();
    for (int cell = 0; cell < read && plain; cell++) {
      plain = records.wording(line, cell) == Wording.NONE;
    }
    plain = plain && keyed && full && isShapedLikeRecord(line);
    line.plainFigures = plain ? figures : null;
  }

  /** Nothing else may mark the subtotal of a long group. The peak follows a spike only slowly. */
  private boolean isSpike(int measure, double figure) {
    double size = Math.abs(figure);
    double peak = peaks[measure];
    if (size > peak) {
      // The first figure may be a total, so the peak starts well below it.
      peaks[measure] = peak < Double.MIN_NORMAL ? size / 100 : Math.min(size, 2 * peak);
      return size > SPIKE * peak;
    }
    // The peak falls fast while it is far too high.
    peaks[measure] = size > 0 ? peak * (size * 50 < peak ? DECAY * DECAY * DECAY : DECAY) : peak;
    return false;
  }

  private boolean isPlainFigure(Line line, int cell, double figure) {
    if (line.row.formula(cell) == Formula.COLUMN_SUM && records.isSummed(line, cell)) {
      return false;
    }
    return !Double.isNaN(figure)
        || line.kind(cell) == Kind.PLACEHOLDER
        || (line.column(cell) != firstKey && records.isMark(line, cell));
  }

  private boolean isShapedLikeRecord(Line line) {
    return line.size() * 2 > records.usual.length
        && (!line.isLone() || records.list)
        && !records.isAfterGap(line)
        && !evidence.isStyled(line)
        && !evidence.isListed(line)
        && !(headerLooksPlain && evidence.header.isRepeatedBy(line));
  }
}
