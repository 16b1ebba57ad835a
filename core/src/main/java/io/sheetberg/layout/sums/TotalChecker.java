package io.sheetberg.layout.sums;

import com.google.common.collect.Lists;
import io.sheetberg.layout.SumNode;
import io.sheetberg.layout.TotalCheck;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.words.Phrase;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the figures of a table's totals with the records that they cover. */
public final class TotalChecker {
  private static final int MAX_MISMATCHES = 100;

  private final RowEvidence evidence;
  private final int[] columns;

  private final Map<Integer, TotalCheck> lastMatches = new TreeMap<>();
  private final Set<TotalCheck> mismatches = new LinkedHashSet<>();
  private final Map<Integer, SumNode> tree = new TreeMap<>();

  /** The total that reaches furthest down, and the first row that any covers. */
  private @Nullable Term latest;

  private int firstRow = Integer.MAX_VALUE;

  TotalChecker(RowEvidence evidence) {
    this.evidence = evidence;
    columns = evidence.records.measures;
  }

  void check(Term total) {
    if (!total.covered.isEmpty()) {
      tree.put(total.line().number(), new SumNode(total.line().number(), total.covered));
    }
    if (total.records == 0 || total.has(Signal.DIFFERENCE)) {
      return;
    }
    latest = latest == null || total.lastRow > latest.lastRow ? total : latest;
    firstRow = Math.min(firstRow, total.firstRow);
    List<TotalCheck> checks = total.measures().mapToObj(at -> compare(total, at)).toList();
    checks = Items.filter(checks, check -> !Double.isNaN(check.printed() + check.sum()));
    boolean matched = Items.any(checks, check -> check.matches() && check.sum() != 0);
    for (TotalCheck check : checks) {
      if (check.matches()) {
        lastMatches.merge(check.column(), check, (old, now) -> old.row() > now.row() ? old : now);
      } else if (mismatches.size() < MAX_MISMATCHES && isMeantAsSum(total, check, matched)) {
        mismatches.add(check);
      }
    }
  }

  private TotalCheck compare(Term total, int measure) {
    double printed = total.printed[measure];
    double sum = total.sums[measure];
    double allowance = evidence.rounding.allowance(total.line(), measure, printed, total.records);
    boolean matches = Math.abs(printed - sum) <= allowance;
    return new TotalCheck(total.line().number(), columns[measure], printed, sum, matches);
  }

  /**
   * A plain "Total" is of the whole table, so records below it are ones that it misses: late
   * entries, or remarks that a sum would count.
   *
   * @param last the table's last lines
   */
  void checkBelow(List<Line> last) {
    Term total = latest;
    boolean plain = total != null && total.has(Signal.SAYS_TOTAL) && total.endsInTotal();
    if (total == null || !plain || total.afterLabel || total.firstRow > firstRow) {
      return;
    }
    List<Line> rows = Items.filter(last, line -> line.number() > total.lastRow && line.isRecord());
    Term below = evidence.run(Lists.transform(rows, evidence::term));
    for (int measure = 0; measure < below.sums.length; measure++) {
      TotalCheck match = lastMatches.get(columns[measure]);
      if (match != null && match.row() == total.lastRow && Math.abs(below.sums[measure]) > 0) {
        double sum = match.sum() + below.sums[measure];
        mismatches.add(new TotalCheck(match.row(), match.column(), match.printed(), sum, false));
        lastMatches.remove(match.column());
      }
    }
  }

  /** A total row also holds ratios, averages, counts and codes, which are no sums. */
  private boolean isMeantAsSum(Term total, TotalCheck check, boolean othersMatch) {
    Line line = total.line();
    int column = check.column();
    int measure = Arrays.binarySearch(columns, column);
    int cell = line.row.indexOf(column);
    if (cell < 0 || line.style(cell).percent() || line.text(cell).endsWith("%")) {
      return false;
    } else if (evidence.records.isSummed(line, cell)) {
      return true;
    }
    double printed = check.printed();
    double miss = Math.abs(printed / check.sum() - 1);
    boolean typical = printed >= total.least[measure] && printed <= total.greatest[measure];
    boolean ratio = evidence.header.says(column, Phrase.RATIO);
    boolean beside = evidence.records.isAmount(column) && !typical && !ratio && miss < 0.5;
    boolean alone = !(ratio && typical) && (miss < 0.2 || !(typical || ratio));
    return printed != total.records && (othersMatch ? beside : alone);
  }

  public List<TotalCheck> results() {
    return Stream.concat(mismatches.stream(), lastMatches.values().stream())
        .sorted(Comparator.comparingInt(TotalCheck::row).thenComparingInt(TotalCheck::column))
        .toList();
  }

  /** Compares a record's figure in a column of totals with those that it adds up. */
  public void checkAcross(Line line, int total, List<Integer> terms) {
    double printed = line.figureIn(total);
    double sum = terms.stream().mapToDouble(line::figureIn).filter(Double::isFinite).sum();
    boolean matches = evidence.rounding.agreesAcross(line, total, printed, sum, terms.size());
    TotalCheck check = new TotalCheck(line.number(), total, printed, sum, matches);
    if (matches) {
      lastMatches.putIfAbsent(total, check);
    } else if (!Double.isNaN(printed) && mismatches.size() < MAX_MISMATCHES) {
      mismatches.add(check);
    }
  }

  /** What each total adds up, from the top. */
  public List<SumNode> tree() {
    return List.copyOf(tree.values());
  }
}
