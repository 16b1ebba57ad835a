package io.sheetberg.layout.sums;

import com.google.common.math.LongMath;
import io.sheetberg.layout.features.Line;
import java.util.Arrays;
import java.util.List;

/** How far a printed total may be from the sum of a column whose figures were rounded. */
final class Rounding {
  /** So many digits do not agree by chance. */
  static final double CERTAIN = 7;

  private static final int MAX_DECIMALS = 6;
  private static final double NOISE = 1e-10;

  private final int[] columns;
  private final double[] units;
  private final double[] steps;

  Rounding(int[] columns, List<Line> sample) {
    this.columns = columns;
    units = new double[columns.length];
    steps = new double[columns.length];
    for (int measure = 0; measure < columns.length; measure++) {
      double stored = 1;
      Line last = null;
      long factor = 0;
      for (Line line : sample) {
        double figure = line.figureIn(columns[measure]);
        if (!Double.isNaN(figure)) {
          stored = Math.min(stored, unitOf(figure));
          last = line;
          long whole = figure % 1 == 0 && Math.abs(figure) < 1e15 ? (long) Math.abs(figure) : 1;
          factor = factor == 1 ? 1 : LongMath.gcd(factor, whole);
        }
      }
      double shown = last == null ? 0 : shownUnit(last, columns[measure]);
      units[measure] = Math.max(stored, stored < shown && stored > 0 ? shown : 0);
      steps[measure] = units[measure] < 1 ? units[measure] : Math.max(1, (double) factor);
    }
  }

  /** The step of a column's figures, such as 500 in a budget; 0 if they are not rounded. */
  double unit(int measure) {
    return steps[measure];
  }

  /**
   * Half a step for the total's own rounding, and for the terms' about three standard deviations.
   * Small totals get no allowance that would hide a missing record.
   */
  double allowance(Line total, int measure, double printed, long terms) {
    double shown = shownUnit(total, columns[measure]);
    double own = unitOf(printed);
    double step = shown > 0 ? Math.min(own, shown) : own;
    double ofTerms = units[measure] * Math.min(terms / 2.0, Math.sqrt((double) terms));
    double size = Math.abs(printed);
    return Math.min(step / 2 + ofTerms, Math.max(step / 2, size / 100)) + (size + 1) * NOISE;
  }

  /** Whether a line's figure in one of the columns of numbers is the sum of so many beside it. */
  boolean agreesAcross(Line line, int column, double printed, double sum, int terms) {
    double miss = Math.abs(printed - sum);
    return miss <= Math.abs(printed) / 100 + NOISE
        && miss <= allowance(line, Arrays.binarySearch(columns, column), printed, terms);
  }

  private static double shownUnit(Line line, int column) {
    int decimals = line.has(column) ? line.style(line.row.indexOf(column)).decimals() : -1;
    return decimals < 0 ? 0 : Math.pow(10, -decimals);
  }

  /** The place of a figure's last decimal; 0 if it has many. */
  static double unitOf(double figure) {
    double scale = 1;
    for (int decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
      double scaled = figure * scale;
      if (Math.abs(scaled - Math.rint(scaled)) <= Math.min(1e-3, Math.abs(scaled) * 1e-13)) {
        return 1 / scale;
      }
      scale *= 10;
    }
    return 0;
  }

  /** The digits of a figure, less its trailing zeros: round numbers often add up by chance. */
  static double digits(double figure) {
    double unit = unitOf(figure);
    if (unit == 0) {
      return MAX_DECIMALS;
    }
    long steps = Math.round(Math.abs(figure) / unit);
    while (steps >= 10 && steps % 10 == 0) {
      steps /= 10;
    }
    return Math.ceil(Math.log10(steps + 1.0));
  }
}
