package io.sheetberg.layout.sums;

import io.sheetberg.layout.SumNode;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TotalCheck;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the figures of a table's totals with the records that they cover. */
public final class TotalChecker {
  private static final int MAX_MISMATCHES = 100;

  private final StackedHeader header;
  private final RecordProfile records;
  private final Rounding rounding;
  private final Map<Integer, TotalCheck> lastMatches = new TreeMap<>();
  private final List<TotalCheck> mismatches = new ArrayList<>();
  private final List<SumNode> tree = new ArrayList<>();

  /** The total that reaches furthest down, and the first row that any covers. */
  private @Nullable Term latest;

  private int firstRow = Integer.MAX_VALUE;

  public TotalChecker(StackedHeader header, RecordProfile records, Rounding rounding) {
    this.header = header;
    this.records = records;
    this.rounding = rounding;
  }

  void check(Term total) {
    double[] printed = total.printed;
    Line line = total.line();
    if (!total.covered.isEmpty()) {
      tree.add(new SumNode(line.number(), total.covered));
    }
    if (total.records == 0 || total.signals.contains(Signal.DIFFERENCE)) {
      return;
    }
    if (latest == null || total.lastRow > latest.lastRow) {
      latest = total;
    }
    firstRow = Math.min(firstRow, total.firstRow);
    List<Integer> missed = new ArrayList<>();
    boolean matched = false;
    for (int measure = 0; measure < printed.length; measure++) {
      double sum = total.sums[measure];
      if (Double.isNaN(printed[measure]) || Double.isNaN(sum)) {
        continue;
      }
      if (Math.abs(printed[measure] - sum)
          > rounding.allowance(line, measure, printed[measure], total.records)) {
        missed.add(measure);
      } else {
        matched |= sum != 0;
        TotalCheck match =
            new TotalCheck(line.number(), column(measure), printed[measure], sum, true);
        lastMatches.merge(match.column(), match, (old, now) -> old.row() > now.row() ? old : now);
      }
    }
    for (int measure : missed) {
      if (mismatches.size() < MAX_MISMATCHES && isMeantAsSum(line, total, measure, matched)) {
        mismatches.add(
            new TotalCheck(
                line.number(), column(measure), printed[measure], total.sums[measure], false));
      }
    }
  }

  /**
   * A plain "Total" is of the whole table, so records below it are ones that it misses: late
   * entries, or remarks that a sum would count.
   *
   * @param last the table's last lines
   */
  void checkBelow(List<Line> last, Function<Line, double[]> figures) {
    Term total = latest;
    if (total == null
        || !total.has(Signal.SAYS_TOTAL)
        || !total.endsInTotal()
        || total.afterLabel
        || total.firstRow > firstRow) {
      return;
    }
    Term below = Term.run(total.figures.length);
    last.stream()
        .filter(line -> line.number() > total.lastRow && line.isRecord())
        .forEach(line -> below.absorb(line, figures.apply(line)));
    for (int measure = 0; measure < below.sums.length; measure++) {
      TotalCheck match = lastMatches.get(column(measure));
      if (match != null && match.row() == total.lastRow && Math.abs(below.sums[measure]) > 0) {
        double sum = match.sum() + below.sums[measure];
        mismatches.add(new TotalCheck(match.row(), match.column(), match.printed(), sum, false));
        lastMatches.remove(match.column());
      }
    }
  }

  /** A total row also holds ratios, averages, counts and codes, which are no sums. */
  private boolean isMeantAsSum(Line line, Term total, int measure, boolean othersMatch) {
    int cell = line.row().indexOf(column(measure));
    if (cell < 0 || line.style(cell).percent() || line.text(cell).endsWith("%")) {
      return false;
    }
    if (records.isSummed(line, cell)) {
      return true;
    }
    double printed = line.figure(cell);
    double miss = Math.abs(printed - total.sums[measure]) / Math.abs(total.sums[measure]);
    boolean typical = printed >= total.least[measure] && printed <= total.greatest[measure];
    boolean ratio = header.isRatio(column(measure));
    if (printed == total.records
        || (ratio && typical)
        || (!records.isAmount(column(measure)) && othersMatch)) {
      return false;
    }
    return othersMatch ? !typical && !ratio && miss < 0.5 : miss < 0.2 || !(typical || ratio);
  }

  private int column(int measure) {
    return records.measures()[measure];
  }

  public List<TotalCheck> results() {
    return Stream.concat(mismatches.stream(), lastMatches.values().stream())
        .sorted(Comparator.comparingInt(TotalCheck::row).thenComparingInt(TotalCheck::column))
        .toList();
  }

  /** Compares a record's figure in a column of totals with those that it adds up. */
  public void checkAcross(Line line, TableHead.Column total) {
    double printed = line.figureIn(total.number());
    double sum = total.addsUp().stream().mapToDouble(line::figureIn).filter(Double::isFinite).sum();
    boolean matches = rounding.agreesAcross(line, total.number(), sum, total.addsUp().size());
    TotalCheck check = new TotalCheck(line.number(), total.number(), printed, sum, matches);
    if (matches) {
      lastMatches.putIfAbsent(total.number(), check);
    } else if (!Double.isNaN(printed) && mismatches.size() < MAX_MISMATCHES) {
      mismatches.add(check);
    }
  }

  /** What each total adds up, from the top. */
  public List<SumNode> tree() {
    return tree.stream().sorted(Comparator.comparingInt(SumNode::at)).toList();
  }
}
