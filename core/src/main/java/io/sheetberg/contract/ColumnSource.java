package io.sheetberg.contract;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.sheetberg.values.Period;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a column's value comes from, if not from under a header. */
public sealed interface ColumnSource {
  /** One cell above the table, counted from 1. */
  record FixedCell(int row, int column) implements ColumnSource {}

  /** The value beside one of these labels, which match as headers do. */
  record BesideLabel(List<Glob> labels) implements ColumnSource {
    public boolean matches(String text, @Nullable Period period) {
      return labels.stream().anyMatch(label -> label.matchesHeader(text, period));
    }
  }

  /** {@code in_path}, {@code in_sheet} or {@code in_title}: the first group of a search. */
  record TextSearch(SearchedText text, Pattern pattern) implements ColumnSource {
    public Optional<String> findIn(String searched) {
      Matcher match = pattern.matcher(Normalizer.normalize(searched, Normalizer.Form.NFC));
      return match.find() ? Optional.ofNullable(match.group(1)) : Optional.empty();
    }
  }

  /** An expression over the record's other columns. */
  record Computed(Computation computation) implements ColumnSource {}

  /** The text that a {@link TextSearch} looks in. */
  enum SearchedText {
    PATH,
    SHEET,
    TITLE
  }
}
