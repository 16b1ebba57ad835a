package io.sheetberg.draft.survey;

import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.Sketch;
import io.sheetberg.conform.result.Vector;
import io.sheetberg.draft.yaml.SafeText;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.ColumnType.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a column's values are like, on one sheet or on many, in a few hundred bytes. */
public final class ValueProfile {
  private static final int EXAMPLES = 3;
  private static final int HASHES = 64;
  private static final int FEWEST_SHARED = 3;
  private static final int MOST_DECIMALS = 4;
  private static final int MONEY_DECIMALS = 2;
  private static final int PRECISION = 18;
  private static final double EXACT_BELOW = 1e13;

  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final List<String> examples = new ArrayList<>();

  private final Sketch.Builder distinctTexts = new Sketch.Builder(HASHES);

  private long count;
  private long textsWithDigits;
  private int decimals;
  private double magnitudes;
  private double logarithms;

  void add(RecordBatch batch, int column) {
    Kind kind = batch.target().columns().get(column).type().kind();
    Vector vector = batch.vectors().get(column);
    for (int record = 0; record < batch.size(); record++) {
      if (vector.isNull(record)) {
        continue;
      }
      kinds.add(kind);
      if (count++ < 10 * EXAMPLES) {
        addExample(Objects.requireNonNull(batch.text(column, record)));
      }
      if (vector instanceof Vector.Texts texts) {
        addText(Objects.requireNonNull(texts.text(record)));
      } else if (kind == Kind.DOUBLE) {
        addNumber(Math.abs(Double.longBitsToDouble(((Vector.Longs) vector).values()[record])));
      }
    }
  }

  public void add(ValueProfile other) {
    kinds.addAll(other.kinds);
    other.examples.forEach(this::addExample);
    distinctTexts.add(other.distinctTexts.build());
    count += other.count;
    textsWithDigits += other.textsWithDigits;
    decimals = Math.max(decimals, other.decimals);
    magnitudes += other.magnitudes;
    logarithms += other.logarithms;
  }

  public long count() {
    return count;
  }

  public List<String> examples() {
    return examples;
  }

  /** The kind that holds every value, with {@code DOUBLE} for any number; null without a value. */
  public @Nullable Kind kind() {
    if (kinds.size() > 1) {
      return kinds.equals(EnumSet.of(Kind.DATE, Kind.TIMESTAMP)) ? Kind.TIMESTAMP : Kind.STRING;
    }
    return kinds.isEmpty() ? null : kinds.iterator().next();
  }

  /** Whether it is text only because some sheet's values are. */
  public boolean isMixed() {
    return kinds.size() > 1 && kind() == Kind.STRING;
  }

  public @Nullable ColumnType tightestType() {
    Kind kind = kind();
    if (kind != Kind.DOUBLE || decimals > MOST_DECIMALS) {
      return kind == null ? null : new ColumnType(kind, 0, 0);
    }
    return decimals == 0
        ? ColumnType.LONG
        : ColumnType.decimal(PRECISION, decimals > MONEY_DECIMALS ? MOST_DECIMALS : MONEY_DECIMALS);
  }

  /** Whether half of the distinct texts of one, and enough to rule out flags, are in the other. */
  public boolean sharesTextsWith(ValueProfile other) {
    Sketch.Overlap overlap = distinctTexts.build().overlap(other.distinctTexts.build());
    return overlap.shared() >= FEWEST_SHARED
        && overlap.shared() * 2 >= Math.min(overlap.own(), overlap.other());
  }

  /** Whether both are mostly codes or both mostly words. */
  public boolean isSpeltLike(ValueProfile other) {
    return (textsWithDigits * 2 > count) == (other.textsWithDigits * 2 > other.count);
  }

  /** How far apart typical numbers lie, as the logarithm of their ratio. */
  public double typicalGap(ValueProfile other) {
    return Math.abs(logarithms / count - other.logarithms / other.count);
  }

  /** As {@link #typicalGap}, for the means, which the largest numbers decide. */
  public double meanGap(ValueProfile other) {
    return Math.abs(Math.log1p(magnitudes / count) - Math.log1p(other.magnitudes / other.count));
  }

  private void addExample(String text) {
    if (examples.size() < EXAMPLES) {
      String example = SafeText.example(text);
      if (!examples.contains(example)) {
        examples.add(example);
      }
    }
  }

  private void addText(String text) {
    boolean hasDigit =
        !text.isEmpty()
            && (Character.isDigit(text.charAt(0))
                || Character.isDigit(text.charAt(text.length() - 1)));
    textsWithDigits += hasDigit ? 1 : 0;
    // The odd multiplier scatters texts that differ only in their last character.
    distinctTexts.add(text.hashCode() * 0x9E3779B9);
  }

  private void addNumber(double magnitude) {
    magnitudes += magnitude;
    logarithms += Math.log1p(magnitude);
    while (decimals <= MOST_DECIMALS && !fitsDecimals(magnitude)) {
      decimals++;
    }
  }

  /** The last bit may be noise, as in 0.1 + 0.2, which a {@code decimal} column drops. */
  private boolean fitsDecimals(double magnitude) {
    double scale = Math.pow(10, decimals);
    return magnitude < EXACT_BELOW
        && Math.abs(Math.rint(magnitude * scale) / scale - magnitude) <= Math.ulp(magnitude);
  }
}
