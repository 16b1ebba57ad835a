package io.sheetberg.layout.grammar;

import com.google.common.base.Suppliers;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.CellType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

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

  private SideBySide() {}

  /** The first columns of the second and later tables; {@code lines} follow {@code header}. */
  public static List<Integer> starts(StackedHeader header, List<Line> lines) {
    BitSet used = new BitSet();
    header.columns().forEach(used::set);
    for (Line line : lines) {
      if (!line.isLone()) {
        for (int cell = 0; cell < line.size(); cell++) {
          used.set(line.column(cell));
        }
      }
    }
    List<Integer> starts = new ArrayList<>();
    int left = used.nextSetBit(0);
    if (left < 0 || header.lines().isEmpty()) {
      return starts;
    }
    Supplier<RecordProfile> records =
        Suppliers.memoize(() -> new RecordProfile(RecordProfile.sample(lines)));
    // Far to the left of a table there may be the text of a chart.
    int stub = used.nextSetBit(used.nextClearBit(left)) > left + FAR ? records.get().stub() : 0;
    if (stub > left
        && used.previousSetBit(stub - 1) + FAR < stub
        && lines.stream().noneMatch(line -> line.column(0) < stub && line.wording().isTotal())) {
      starts.add(stub);
      left = stub;
    }
    for (int column = left + 2; column < Math.min(used.length() - 1, MAX_COLUMN); column++) {
      boolean afterGap = !used.get(column - 1);
      if (!used.get(column) || used.get(left, column).cardinality() < 2) {
        continue;
      }
      boolean repeats = repeats(header, left, column, afterGap) && !records.get().isAmount(column);
      boolean apart =
          afterGap
              && (repeatsFigures(header, records, left, column)
                  || coversOtherRows(header, lines, left, column, used));
      if (repeats || apart || isTotalledApart(header, lines, records, left, column, afterGap)) {
        starts.add(column);
        left = column;
      }
    }
    return starts;
  }

  /**
   * Whether one side of a row is a total and the other a record, each with its own label and
   * amount.
   */
  private static boolean isTotalledApart(
      StackedHeader header,
      List<Line> lines,
      Supplier<RecordProfile> records,
      int left,
      int column,
      boolean afterGap) {
    Predicate<Line> mixed =
        line ->
            line.has(left) && line.has(column) && isTotalAt(line, left) != isTotalAt(line, column);
    List<Line> foot = lines.subList(Math.max(0, lines.size() - SAMPLE), lines.size());
    Line line = foot.stream().filter(mixed).findFirst().orElse(null);
    if (line == null || !header.columns().contains(column) || !records.get().isWordy(column)) {
      return false;
    }
    int ended = isTotalAt(line, left) ? left : column;
    List<Line> later =
        foot.subList(foot.indexOf(line) + 1, foot.size()).stream()
            .filter(next -> !next.isLone())
            .toList();
    return line.cells(Kind.FIGURE).map(line::column).min().orElse(column) < column
        && line.cells(Kind.FIGURE).map(line::column).max().orElse(0) > column
        && later.stream().noneMatch(next -> next.has(ended))
        && (afterGap || !later.isEmpty());
  }

  private static boolean isTotalAt(Line line, int column) {
    int cell = line.row().indexOf(column);
    return line.row().type(cell) == CellType.TEXT && Wording.of(line.text(cell)).isTotal();
  }

  private static boolean repeats(StackedHeader header, int left, int column, boolean afterGap) {
    return isSame(header, left, column)
        && (afterGap
            || (column - left <= 4 && lowest(header, left + 1).equals(lowest(header, column + 1))));
  }

  /** Whether a column of words, whatever its header, is followed by the first table's figures. */
  private static boolean repeatsFigures(
      StackedHeader header, Supplier<RecordProfile> records, int left, int column) {
    return isSame(header, left + 1, column + 1)
        && isSame(header, left + 2, column + 2)
        && records.get().isWordy(column)
        && records.get().isAmount(column + 1)
        && records.get().isAmount(column + 2);
  }

  private static boolean isSame(StackedHeader header, int column, int other) {
    String label = lowest(header, column);
    return !label.isEmpty() && label.equalsIgnoreCase(lowest(header, other));
  }

  private static String lowest(StackedHeader header, int column) {
    List<String> levels = header.levels(column);
    return levels.isEmpty() || !header.columns().contains(column)
        ? ""
        : levels.get(levels.size() - 1).strip();
  }

  private static boolean coversOtherRows(
      StackedHeader header, List<Line> lines, int left, int column, BitSet used) {
    int last = used.nextClearBit(column) - 1;
    if (last == column) {
      return false;
    }
    List<Line> right = wide(Line.slice(lines, column, last));
    List<Line> own = wide(Line.slice(lines, left, column - 1));
    if (right.size() < 2 || own.isEmpty()) {
      return false;
    }
    long labelled =
        right.stream()
            .filter(
                line ->
                    line.has(column)
                        && line.kind(0) != Kind.FIGURE
                        && line.kind(0) != Kind.PLACEHOLDER)
            .count();
    long valued = right.stream().filter(line -> line.kind(line.size() - 1) == Kind.FIGURE).count();
    long gaps = right.stream().skip(1).filter(line -> line.gap() > 0).count();
    if (labelled < 0.8 * right.size() || gaps * 5 > right.size()) {
      return false;
    }
    if (hasSameLabels(own, right)) {
      return true;
    }
    int apart = Math.abs(lastRow(right) - lastRow(own));
    boolean headed = header.columns().contains(column) || header.columns().contains(column + 1);
    return valued * 2 >= right.size()
        ? apart > 1 || (!headed && right.size() != own.size())
        : headed && apart > 2;
  }

  private static boolean hasSameLabels(List<Line> left, List<Line> right) {
    Set<String> labels = left.stream().map(line -> line.text(0)).collect(Collectors.toSet());
    return labels.size() > 2
        && right.stream().map(line -> line.text(0)).distinct().filter(labels::contains).count() * 5
            >= labels.size() * 4L;
  }

  /** The last row with a figure, for notes may run on below; else the last row. */
  private static int lastRow(List<Line> lines) {
    Line last = lines.get(lines.size() - 1);
    return lines.stream()
        .filter(line -> line.count(Kind.FIGURE) > 0)
        .reduce((upper, lower) -> lower)
        .orElse(last)
        .number();
  }

  private static List<Line> wide(List<Line> lines) {
    return lines.stream().filter(line -> !line.isLone()).toList();
  }
}
