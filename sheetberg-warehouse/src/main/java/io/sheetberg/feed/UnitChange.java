package io.sheetberg.feed;

import io.sheetberg.conform.convert.Notation;
import io.sheetberg.ledger.digest.ColumnUnit;
import io.sheetberg.ledger.digest.ColumnUnit.Percent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A column that is in one unit here and in another there, each spelt for a message. */
public record UnitChange(String measure, String here, String there) {
  private static final Map<Integer, String> SCALES =
      Map.of(
          0,
          "ones",
          3,
          "thousands",
          4,
          "tens of thousands",
          5,
          "lakhs",
          6,
          "millions",
          7,
          "crores",
          8,
          "hundreds of millions",
          9,
          "billions");

  /** The figures of two periods seldom lie so far apart, unless their units do. */
  private static final double TELLING_RATIO = 20;

  /** The first column of which no unit in one list agrees with one in the other. */
  public static Optional<UnitChange> between(List<ColumnUnit> own, List<ColumnUnit> other) {
    for (ColumnUnit unit : own) {
      List<Optional<UnitChange>> pairs =
          of(own, unit.measure()).stream()
              .flatMap(one -> of(other, unit.measure()).stream().map(two -> between(one, two)))
              .toList();
      if (!pairs.isEmpty() && pairs.stream().allMatch(Optional::isPresent)) {
        return pairs.get(0);
      }
    }
    return Optional.empty();
  }

  /** A change from one period's sheet of a file to another period's. */
  public static Optional<UnitChange> within(List<ColumnUnit> units) {
    return units.stream()
        .map(ColumnUnit::period)
        .filter(Objects::nonNull)
        .distinct()
        .skip(1)
        .flatMap(
            period ->
                between(
                    units.stream().filter(unit -> period.equals(unit.period())).toList(),
                    units.stream().filter(unit -> !period.equals(unit.period())).toList())
                    .stream())
        .findFirst();
  }

  private static List<ColumnUnit> of(List<ColumnUnit> units, String measure) {
    return units.stream().filter(unit -> unit.measure().equals(measure)).toList();
  }

  private static Optional<UnitChange> between(ColumnUnit own, ColumnUnit other) {
    if (own.currency() != null
        && other.currency() != null
        && !Notation.agree(own.currency(), other.currency())) {
      return Optional.of(new UnitChange(own.measure(), own.currency(), other.currency()));
    }
    if (isRescaled(own, other) || isRescaled(other, own)) {
      return Optional.of(new UnitChange(own.measure(), scale(own), scale(other)));
    }
    return isFraction(own, other) || isFraction(other, own)
        ? Optional.of(new UnitChange(own.measure(), percentage(own), percentage(other)))
        : Optional.empty();
  }

  /** A file that states no unit at all may just lack the title, so then its figures decide. */
  private static boolean isRescaled(ColumnUnit larger, ColumnUnit smaller) {
    return larger.scale() > smaller.scale()
        && (smaller.scale() != 0
            || smaller.currency() != null
            || smaller.largest() > TELLING_RATIO * larger.largest());
  }

  /** Whether 75% is 0.75 in the one, and 75 in the other. */
  private static boolean isFraction(ColumnUnit fraction, ColumnUnit points) {
    if (points.percent() == Percent.IN_CELLS || fraction.largest() == 0) {
      return false;
    }
    double ratio = points.largest() / fraction.largest();
    if (fraction.percent() == Percent.IN_CELLS) {
      return ratio > TELLING_RATIO / 2;
    }
    return (fraction.percent() != null || points.percent() != null)
        && fraction.largest() <= 1
        && points.largest() > 1
        && ratio > TELLING_RATIO;
  }

  private static String scale(ColumnUnit unit) {
    return SCALES.getOrDefault(unit.scale(), "")
        + (unit.currency() == null ? "" : " of " + unit.currency());
  }

  private static String percentage(ColumnUnit unit) {
    return unit.percent() == Percent.IN_CELLS
        ? String.format(Locale.ROOT, "percentages with a sign, up to %.1f%%", unit.largest() * 100)
        : String.format(Locale.ROOT, "bare figures, up to %.3g", unit.largest());
  }
}
