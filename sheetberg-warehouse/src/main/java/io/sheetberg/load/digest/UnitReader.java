package io.sheetberg.load.digest;

import com.google.common.base.CharMatcher;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.ColumnStatistics;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Target;
import io.sheetberg.ledger.digest.ColumnUnit;
import io.sheetberg.ledger.digest.ColumnUnit.Percent;
import io.sheetberg.values.Memo;
import io.sheetberg.values.UnitText;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the units of one sheet's numeric columns: in cells, else in headers, else in titles. */
final class UnitReader {
  private static final int MOST_UNITS = 64;
  private static final int MOST_TEXTS = 200;
  private static final int LONGEST_TEXT = 300;
  private static final int LONGEST_UNIT = 24;

  /** A unit has zeros at most, as in £000. */
  private static final CharMatcher DIGIT = CharMatcher.inRange('1', '9');

  /** A note that speaks for the whole sheet. Others may mention any sum in passing. */
  private static final Pattern NOTE_ON_UNITS =
      Pattern.compile("(?i)\\b(?:figures|amounts|values) (?:\\w+ ){0,2}in\\b");

  private static final Pattern UNIT_COLUMN =
      Pattern.compile("(?:.*_)?(?:currency|ccy|scale|multiplier)(?:_code)?|(?:amount_)?unit");

  private static final Memo<UnitText> UNITS = new Memo<>(UnitText::of);
  private static final Memo<String> MEASURES = new Memo<>(UnitText::measure);

  private final NavigableMap<Integer, UnitText> titles = new TreeMap<>();
  private UnitText notes = UnitText.NONE;
  private int texts;

  /** One for each unit in which a column appears, for the first columns. */
  static List<ColumnUnit> distinct(Stream<ColumnUnit> units) {
    Set<List<?>> seen = new HashSet<>();
    return units
        .filter(u -> seen.add(Arrays.asList(u.measure(), u.currency(), u.scale(), u.percent())))
        .limit(MOST_UNITS)
        .toList();
  }

  static boolean hasUnitColumn(SheetResult sheet) {
    return sheet.statistics().stream()
        .anyMatch(
            column ->
                column.sum() == null
                    && column.minimum() != null
                    && (UNIT_COLUMN.matcher(column.column()).matches()
                        || (isUnit(column.minimum()) && isUnit(column.maximum()))));
  }

  private static boolean isUnit(@Nullable String text) {
    return text != null
        && text.length() <= LONGEST_UNIT
        && !DIGIT.matchesAnyOf(text)
        && !UNITS.apply(text).equals(UnitText.NONE);
  }

  void see(int row, String kind, String content) {
    boolean isTitle = kind.equals("title");
    if ((!isTitle && !kind.equals("note"))
        || content.length() > LONGEST_TEXT
        || ++texts > MOST_TEXTS) {
      return;
    }
    if (isTitle) {
      UnitText unit = UnitText.of(content);
      if (unit.currency() != null || unit.scale() != 0) {
        // A percentage in a title seldom speaks for every column.
        titles.put(row, new UnitText(unit.currency(), unit.scale(), false));
      }
    } else if (NOTE_ON_UNITS.matcher(content).find()) {
      notes = notes.or(UnitText.of(content));
    }
  }

  Stream<ColumnUnit> units(SheetResult sheet) {
    Target target = Objects.requireNonNull(sheet.target());
    int header = sheet.headerRows().stream().mapToInt(row -> row).max().orElse(Integer.MAX_VALUE);
    UnitText ofTable =
        titles.headMap(header, true).descendingMap().values().stream()
            .reduce(UnitText.NONE, UnitText::or)
            .or(notes);
    Map<String, String> headers =
        target.columns().stream()
            .collect(Collectors.toMap(BusinessColumn::name, BusinessColumn::doc, (a, b) -> a));
    return sheet.statistics().stream()
        .filter(column -> column.sum() != null && column.minimum() != null)
        .limit(MOST_UNITS)
        .map(column -> unit(column, headers.getOrDefault(column.column(), ""), ofTable, target));
  }

  private static ColumnUnit unit(
      ColumnStatistics column, String header, UnitText ofTable, Target target) {
    UnitText ofHeader = UNITS.apply(header);
    boolean hasPercentSigns = "%".equals(column.symbol());
    Percent percent =
        hasPercentSigns ? Percent.IN_CELLS : ofHeader.isPercent() ? Percent.IN_HEADER : null;
    UnitText unit =
        percent != null
            ? UnitText.NONE
            : new UnitText(column.symbol(), 0, false).or(ofHeader).or(ofTable);
    return new ColumnUnit(
        MEASURES.apply(column.column()),
        target.period(),
        unit.currency(),
        unit.scale(),
        percent,
        Math.max(magnitude(column.minimum()), magnitude(column.maximum())));
  }

  private static float magnitude(@Nullable String number) {
    return number == null ? 0 : Math.min(Float.MAX_VALUE, Math.abs(Float.parseFloat(number)));
  }
}
