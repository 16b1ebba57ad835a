package io.sheetberg.layout.features;

import io.sheetberg.layout.words.Phrase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that stands above a table's records. */
public record TableTop(List<Line> titles, StackedHeader header) {
  /** The title that numbers the table, else the nearest. */
  public static @Nullable String caption(List<Line> titles) {
    List<String> texts = titles.stream().filter(Line::isLone).map(line -> line.text(0)).toList();
    List<String> numbered = Items.filter(texts, Phrase.TABLE_NUMBER::isIn);
    return texts.isEmpty() ? null : Items.last(numbered.isEmpty() ? texts : numbered);
  }
}
