package io.sheetberg.conform.records;

import com.google.re2j.Pattern;
import io.sheetberg.conform.cells.CellClassifier;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.cells.ValueFault;
import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.convert.ColumnFormat;
import io.sheetberg.conform.convert.Converter;
import io.sheetberg.conform.convert.Notation;
import io.sheetberg.conform.vectors.ColumnStatsCollector;
import io.sheetberg.conform.vectors.VectorBuilder;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.WholeMatch;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.YearStyle;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A column's {@code minimum}, {@code maximum}, {@code enum} and {@code pattern}, compiled. */
final class ValueRules {

  private static final BigDecimal LEAST_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal MOST_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

  private final ColumnRule rule;
  private final ColumnType type;
  private final VectorBuilder vector;
  private final boolean isBounded;
  private final long least;
  private final long most;
  private final Set<Object> allowed;
  private final Predicate<String> fitsPattern;

  /** {@code allowed} is the {@code enum}, as values of the column's type. */
  ValueRules(ColumnRule rule, ColumnType type, VectorBuilder vector, Set<Object> allowed) {
    this.rule = rule;
    this.type = type;
    this.vector = vector;
    this.allowed = allowed;
    Pattern pattern = rule.pattern();
    this.fitsPattern = pattern == null ? text -> true : WholeMatch.of(pattern);
    this.isBounded = rule.minimum() != null || rule.maximum() != null;
    this.least = order(rule.minimum(), RoundingMode.CEILING, Long.MIN_VALUE);
    this.most = order(rule.maximum(), RoundingMode.FLOOR, Long.MAX_VALUE);
  }

  static boolean hasAny(ColumnRule rule) {
    return rule.minimum() != null
        || rule.maximum() != null
        || rule.pattern() != null
        || !rule.allowed().isEmpty();
  }

  /** The {@code enum} read as the cells are, so that 1 allows 1.0 and "yes" allows TRUE. */
  static Set<Object> allowed(
      ColumnRule rule,
      ColumnFormat format,
      ColumnType type,
      CellClassifier classifier,
      FileContext file) {
    ColumnFormat asInYaml =
        new ColumnFormat(
            type,
            new ConventionVote.Convention<>(DecimalMark.POINT, false),
            Notation.PLAIN,
            new ConventionVote.Convention<>(null, false),
            format.year(),
            YearStyle.USUAL);
    Converter listed =
        Converter.of(type, ColumnRule.named(rule.name()), asInYaml, classifier, file);
    listed.vector.start(1);
    Set<Object> allowed = new HashSet<>();
    for (String text : rule.allowed()) {
      Row row = new RowBuilder().text(1, text).build(1);
      if (!text.isEmpty()
          && listed.convert(row, 0, classifier.classify(row, 0, text), text, 0) == null) {
        allowed.add(Objects.requireNonNull(listed.vector.value(0)));
      }
    }
    return allowed;
  }

  /** Adds every rule that the value at {@code at} breaks. */
  void check(Row row, int cell, @Nullable String text, int at, List<ValueFault> faults) {
    Pattern pattern = rule.pattern();
    if (pattern != null && !fitsPattern.test(text != null ? text : CellDisplay.asSent(row, cell))) {
      faults.add(
          new ValueFault("pattern", "does not match the pattern " + pattern.pattern() + "."));
    }
    if (isBounded) {
      checkBounds(at, faults);
    }
    if (!rule.allowed().isEmpty() && !allowed.contains(vector.value(at))) {
      faults.add(new ValueFault("enum", "is not one of " + Messages.list(rule.allowed()) + "."));
    }
  }

  private void checkBounds(int at, List<ValueFault> faults) {
    ColumnRule.Bound minimum = rule.minimum();
    ColumnRule.Bound maximum = rule.maximum();
    if (minimum != null && compare(at, least, minimum) < 0) {
      faults.add(new ValueFault("minimum", "is below the minimum of " + minimum.text() + "."));
    }
    if (maximum != null && compare(at, most, maximum) > 0) {
      faults.add(new ValueFault("maximum", "is above the maximum of " + maximum.text() + "."));
    }
  }

  private int compare(int at, long order, ColumnRule.Bound bound) {
    if (VectorBuilder.isWide(type)) {
      return ((BigDecimal) Objects.requireNonNull(vector.value(at))).compareTo(bound.value());
    }
    long bits = vector.bits(at);
    return Long.compare(
        type.kind() == ColumnType.Kind.DOUBLE ? ColumnStatsCollector.ordered(bits) : bits, order);
  }

  /** The bound as a long that sorts among the column's values. */
  private long order(ColumnRule.@Nullable Bound bound, RoundingMode inwards, long none) {
    if (bound == null) {
      return none;
    }
    if (type.kind() == ColumnType.Kind.DOUBLE) {
      return ColumnStatsCollector.ordered(Double.doubleToRawLongBits(bound.value().doubleValue()));
    }
    BigDecimal unscaled = bound.value().movePointRight(type.scale());
    return unscaled.max(LEAST_LONG).min(MOST_LONG).setScale(0, inwards).longValue();
  }
}
