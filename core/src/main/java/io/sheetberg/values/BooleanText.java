package io.sheetberg.values;

import io.sheetberg.workbook.CellText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads true and false, yes and no, y and n. */
public final class BooleanText {
  private static final Vocabulary WORDS = new Vocabulary(List.of("false no n", "true yes y"));

  private BooleanText() {}

  /** Null if the text is none of them. */
  public static @Nullable Boolean parse(String text) {
    int start = CellText.trimmedStart(text);
    int end = CellText.trimmedEnd(text);
    int group = end - start > "false".length() ? Vocabulary.ABSENT : WORDS.group(text, start, end);
    return group == Vocabulary.ABSENT ? null : Boolean.valueOf(group == 1);
  }
}
