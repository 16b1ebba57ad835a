package io.sheetberg.layout.features;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.sheetberg.layout.words.Phrase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that stands above a table's records. */
public record TableTop(List<Line> titles, StackedHeader header) {
  /** The title that numbers the table, else the nearest. */
  public @Nullable String caption() {
    List<String> texts = titles.stream().filter(Line::isLone).map(line -> line.text(0)).toList();
    return Lists.reverse(texts).stream()
        .filter(Phrase.TABLE_NUMBER::isIn)
        .findFirst()
        .orElse(Iterables.getLast(texts, null));
  }
}
