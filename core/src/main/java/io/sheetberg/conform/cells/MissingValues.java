package io.sheetberg.conform.cells;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import io.sheetberg.values.Placeholders;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What stands for null in a table: the contract's {@code missing_values}, or the usual marks. */
public final class MissingValues {
  private final boolean areUsual;
  private final String[] texts;
  private final double[] numbers;

  public MissingValues(@Nullable List<String> listed) {
    List<String> all = Objects.requireNonNullElse(listed, List.of());
    areUsual = listed == null;
    texts = all.stream().map(CellDisplay::clean).toArray(String[]::new);
    numbers =
        all.stream()
            .map(Doubles::tryParse)
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .toArray();
  }

  /** Whether a clean text is null in every column. */
  boolean isNull(String text) {
    for (String listed : texts) {
      if (listed.equalsIgnoreCase(text)) {
        return true;
      }
    }
    return text.isEmpty();
  }

  /** Whether a listed text could be a number or a date. */
  boolean hasDigits() {
    return Arrays.stream(texts).anyMatch(CharMatcher.inRange('0', '9')::matchesAnyOf);
  }

  /** Whether a number is listed, as -999 may be. */
  boolean isNull(double number) {
    for (double listed : numbers) {
      if (listed == number) {
        return true;
      }
    }
    return false;
  }

  /** Whether a clean text is null in a column that is not text. */
  public boolean isNullUnlessText(String text) {
    return isNull(text) || (areUsual && Placeholders.isMissing(text));
  }
}
