package io.sheetberg.conform.vectors;

import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.result.ColumnStatistics;
import io.sheetberg.conform.result.TextPool;
import io.sheetberg.conform.result.Vector;
import io.sheetberg.values.ColumnType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The running statistics of one column. */
public final class ColumnStatsCollector {
  private final ColumnType type;
  private final TextPool.Notes seenTexts = new TextPool.Notes();
  private long nulls;
  private long unread;
  private long least = Long.MAX_VALUE;
  private long most = Long.MIN_VALUE;
  private @Nullable String leastText;
  private @Nullable String mostText;
  private @Nullable BigDecimal leastDecimal;
  private @Nullable BigDecimal mostDecimal;
  private double sum;
  private double lostBits;
  private double invalidSum;
  private boolean hasExcludedAmount;

  public ColumnStatsCollector(ColumnType type) {
    this.type = type;
  }

  public static boolean isNumeric(ColumnType type) {
    return switch (type.kind()) {
      case LONG, DOUBLE, DECIMAL -> true;
      case STRING, BOOLEAN, DATE, TIMESTAMP -> false;
    };
  }

  /** Makes a double's bits sort as the double does, and back again. */
  public static long ordered(long bits) {
    return bits ^ (bits >> 63 & Long.MAX_VALUE);
  }

  public void add(Vector vector, int size) {
    if (vector instanceof Vector.Longs longs) {
      addLongs(longs.values(), longs.present(), size);
    } else if (vector instanceof Vector.Texts texts) {
      addTexts(texts, size);
    } else if (vector instanceof Vector.Decimals decimals) {
      Arrays.stream(decimals.values(), 0, size).forEach(this::addDecimal);
    }
  }

  public void countUnread() {
    unread++;
  }

  /** Notes an amount that does not reach the table. */
  public void countExcluded(double amount) {
    invalidSum += amount;
    hasExcludedAmount |= amount != 0;
  }

  public boolean hasExcludedAmount() {
    return hasExcludedAmount;
  }

  public double sum() {
    return (sum + lostBits) / Math.pow(10, VectorBuilder.isWide(type) ? 0 : type.scale());
  }

  public ColumnStatistics statistics(String column, @Nullable String symbol) {
    boolean numeric = isNumeric(type);
    return new ColumnStatistics(
        column,
        nulls,
        bound(least, leastText, leastDecimal),
        bound(most, mostText, mostDecimal),
        numeric ? sum() : null,
        numeric ? invalidSum : null,
        unread,
        numeric ? symbol : null);
  }

  private @Nullable String bound(long bits, @Nullable String text, @Nullable BigDecimal decimal) {
    if (text != null) {
      return Messages.shorten(text);
    }
    if (decimal != null) {
      return decimal.toPlainString();
    }
    boolean isDouble = type.kind() == ColumnType.Kind.DOUBLE;
    return least > most ? null : Vector.Longs.spell(type, isDouble ? ordered(bits) : bits);
  }

  private void addLongs(long[] values, boolean[] present, int size) {
    boolean isDouble = type.kind() == ColumnType.Kind.DOUBLE;
    for (int record = 0; record < size; record++) {
      if (present[record]) {
        long bits = values[record];
        long order = isDouble ? ordered(bits) : bits;
        least = Math.min(least, order);
        most = Math.max(most, order);
        addToSum(isDouble ? Double.longBitsToDouble(bits) : (double) bits);
      } else {
        nulls++;
      }
    }
  }

  private void addTexts(Vector.Texts texts, int size) {
    int[] seen = seenTexts.on(texts.pool());
    for (int record = 0; record < size; record++) {
      int code = texts.codes()[record];
      if (code == TextPool.NULL) {
        nulls++;
      } else if (seen[code] == 0) {
        seen[code] = 1;
        addText(Objects.requireNonNull(texts.text(record)));
      }
    }
  }

  private void addText(String text) {
    if (mostText == null || isBefore(mostText, text)) {
      mostText = text;
    }
    if (leastText == null || isBefore(text, leastText)) {
      leastText = text;
    }
  }

  /** The first character mostly decides, and is much cheaper than a call. No text is empty. */
  private static boolean isBefore(String left, String right) {
    int order = left.charAt(0) - right.charAt(0);
    return order != 0 ? order < 0 : left.compareTo(right) < 0;
  }

  private void addDecimal(@Nullable BigDecimal value) {
    if (value == null) {
      nulls++;
      return;
    }
    leastDecimal = value.min(Objects.requireNonNullElse(leastDecimal, value));
    mostDecimal = value.max(Objects.requireNonNullElse(mostDecimal, value));
    addToSum(value.doubleValue());
  }

  /** Knuth's two-sum keeps what each addition rounds away, so a million cents add up. */
  private void addToSum(double value) {
    double next = sum + value;
    double part = next - sum;
    lostBits += (sum - (next - part)) + (value - part);
    sum = next;
  }
}
