package io.sheetberg.layout.grammar;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Wording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds tables that stand side by side. A blank column is usually a spacer within one table, so a
 * table starts after it only if it has labels of its own and either repeats the first header or
 * covers other rows.
 */
public final class SideBySide {
  /** People set tables side by side to see them together, which bounds the search. */
  private static final int MAX_COLUMN = 256;

  private static final int SAMPLE = 100;
  private static final int FAR = 4;

  private final StackedHeader header;
  private final List<Line> lines;

  /** The last lines, from the first that has a total's label in any cell. */
  private final List<Line> foot;

  private final BitSet used = new BitSet();
  private final Supplier<RecordProfile> records;

  /** {@code lines} follow {@code header}. */
  public SideBySide(StackedHeader header, List<Line> lines) {
    this.header = header;
    this.lines = lines;
    records = Suppliers.memoize(() -> new RecordProfile(RecordProfile.sample(lines)));
    Stream<Line> last = Items.between(lines, lines.size() - SAMPLE, lines.size()).stream();
    foot = last.dropWhile(line -> !line.holdsText(text -> Wording.of(text).isTotal())).toList();
    header.columns.forEach(used::set);
    Items.wide(lines).forEach(line -> line.columns().forEach(used::set));
  }

  /** The first columns of the second and later tables. */
  public List<Integer> starts() {
    List<Integer> starts = new ArrayList<>();
    if (header.lines.isEmpty()) {
      return starts;
    }
    // Far to the left of a table there may be the text of a chart.
    int left = used.nextSetBit(0);
    int stub = used.nextSetBit(used.nextClearBit(left)) > left + FAR ? records.get().stub : 0;
    boolean far = stub > left && used.previousSetBit(stub - 1) + FAR < stub;
    if (far && !Items.any(lines, line -> line.column(0) < stub && line.saysTotal())) {
      starts.add(stub);
      left = stub;
    }
    for (int column = left + 2; column < Math.min(used.length() - 1, MAX_COLUMN); column++) {
      if (used.get(column) && used.get(left, column).cardinality() > 1 && isStart(left, column)) {
        starts.add(column);
        left = column;
      }
    }
    return starts;
  }

  private boolean isStart(int left, int column) {
    boolean gap = !used.get(column - 1);
    boolean second = isSame(left + 1, column + 1);
    boolean repeats = isSame(left, column) && (gap || (column - left <= FAR && second));
    boolean figures = second && isSame(left + 2, column + 2) && records.get().isAmount(column + 1);
    Evidence start = new Evidence();
    start.add(1, "it repeats the first header", repeats && !records.get().isAmount(column));
    start.add(1, "the same figures follow it", gap && figures && records.get().isWordy(column));
    start.add(1, "it covers other rows", gap && coversOtherRows(left, column));
    return start.add(1, "it has its own total", isTotalledApart(left, column, gap)).score() > 0;
  }

  /** Whether one side of a row is a total, and the other has its own label and amount. */
  private boolean isTotalledApart(int left, int column, boolean gap) {
    Predicate<Line> labelled = line -> isLabel(line, column) && isLabel(line, left);
    Predicate<Line> totalled = line -> isTotal(line, left) || isTotal(line, column);
    int at = Iterables.indexOf(foot, labelled.and(totalled)::test);
    if (at < 0 || !header.names(column) || !records.get().isWordy(column)) {
      return false;
    }
    Line line = foot.get(at);
    int ended = isTotal(line, left) ? left : column;
    List<Line> later = Items.wide(foot.subList(at + 1, foot.size()));
    IntSummaryStatistics figures = line.columns(Kind.FIGURE).summaryStatistics();
    boolean both = figures.getMin() < column && figures.getMax() > column;
    return both && !Items.any(later, next -> next.has(ended)) && (gap || !later.isEmpty());
  }

  private static boolean isLabel(Line line, int column) {
    return line.has(column) && line.kind(line.row.indexOf(column)) != Kind.FIGURE;
  }

  private static boolean isTotal(Line line, int column) {
    return Wording.of(line.textIn(column)).isTotal();
  }

  private boolean isSame(int column, int other) {
    boolean named = header.names(column) && header.names(other);
    return named && header.lowest(column).equalsIgnoreCase(header.lowest(other));
  }

  private boolean coversOtherRows(int left, int column) {
    List<Line> right = Items.wide(Items.slice(lines, column, used.nextClearBit(column) - 1));
    Set<Kind> naming = Set.of(Kind.TEXT, Kind.DATE);
    int labelled = Items.count(right, line -> line.has(column) && naming.contains(line.kind(0)));
    int gaps = Items.count(Items.between(right, 1, right.size()), line -> line.gap > 0);
    if (right.size() < 2 || labelled < 0.8 * right.size() || gaps * 5 > right.size()) {
      return false;
    }
    List<Line> own = Items.wide(Items.slice(lines, left, column - 1));
    Set<String> labels = Set.copyOf(Lists.transform(own, line -> line.text(0)));
    long shared = right.stream().map(it -> it.text(0)).distinct().filter(labels::contains).count();
    int apart = own.isEmpty() ? 0 : Math.abs(lastRow(right) - lastRow(own));
    boolean headed = header.names(column) || header.names(column + 1);
    boolean valued = Items.count(right, Line::hasFigure) * 2 >= right.size();
    return (labels.size() > 2 && shared >= 0.8 * labels.size())
        || (valued ? apart > 1 || (!headed && right.size() != own.size()) : headed && apart > 2);
  }

  /** The last row with a figure, for notes may run on below; else the last row. */
  private static int lastRow(List<Line> lines) {
    List<Line> valued = Items.filter(lines, Line::hasFigure);
    return Items.last(valued.isEmpty() ? lines : valued).number();
  }
}
