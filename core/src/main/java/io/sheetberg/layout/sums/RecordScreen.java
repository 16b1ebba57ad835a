package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.words.Wording;
import java.util.Arrays;

/**
 * Marks as plain the lines that look just like their table's records, and reads their figures. This
 * is all the work done for most rows of a large sheet.
 */
final class RecordScreen {
  private static final int SPIKE = 5;
  private static final double DECAY = 0.99;

  private final RecordProfile records;
  private final RowEvidence evidence;

  /** Each column's place among the columns of numbers, or a negative number. */
  private final int[] measureOf;

  /** For each column of numbers, about the greatest of the latest figures. */
  private final double[] peaks;

  /** Words over a column of numbers give a repeated header away, but years do not. */
  private final boolean headerLooksPlain;

  RecordScreen(RowEvidence evidence) {
    this.evidence = evidence;
    records = evidence.records;
    measureOf = new int[records.width()];
    Arrays.setAll(measureOf, column -> Arrays.binarySearch(records.measures, column));
    peaks = new double[records.measures.length];
    headerLooksPlain = peaks.length == 0 || Items.any(evidence.header.lines, Line::hasFigure);
  }

  /** Of a ledger's entry only the first cell is read for words, unless {@code allLabels} is set. */
  void mark(Line line, boolean allLabels) {
    double[] figures = Term.blank(peaks.length);
    boolean plain = isShapedLikeRecord(line) && evidence.glance(line, new Evidence()).hasOnly();
    for (int cell = 0; cell < line.size() && line.column(cell) < measureOf.length; cell++) {
      int measure = measureOf[line.column(cell)];
      if (measure >= 0) {
        figures[measure] = line.figure(cell);
        boolean fits =
            Double.isNaN(figures[measure]) ? isMissing(line, cell) : !isSpike(figures, measure);
        plain &= fits && !records.isSummed(line, cell);
      }
    }
    int missing = line.lacks(records.descriptions);
    int described = records.descriptions.length - missing;
    boolean entry = described > 2 && missing * 3 <= described;
    int read = entry && !allLabels ? 1 : line.size();
    for (int cell = 0; cell < read && plain; cell++) {
      plain = records.wording(line, cell) == Wording.NONE;
    }
    line.plainFigures = plain ? figures : null;
  }

  /** Nothing else may mark the subtotal of a long group. The peak follows a spike only slowly. */
  private boolean isSpike(double[] figures, int measure) {
    double size = Math.abs(figures[measure]);
    double peak = peaks[measure];
    // The peak falls fast while it is far too high, and starts well below a possible total.
    double fallen = peak * (size * 50 >= peak ? DECAY : size > 0 ? DECAY * DECAY * DECAY : 1);
    peaks[measure] = peak > 0 ? Math.max(fallen, Math.min(size, 2 * peak)) : size / 100;
    return size > SPIKE * peak;
  }

  private boolean isMissing(Line line, int cell) {
    boolean key = records.keys.length > 0 && line.column(cell) == records.keys[0];
    return line.kind(cell) == Kind.PLACEHOLDER || (!key && records.isMark(line, cell));
  }

  private boolean isShapedLikeRecord(Line line) {
    return line.size() * 2 > records.usual.length
        && (!line.isLone() || records.list)
        && !records.isAfterGap(line)
        && !(headerLooksPlain && evidence.header.isRepeatedBy(line));
  }
}
