package io.sheetberg.workbook.markup;

import io.sheetberg.workbook.Limits;
import java.util.function.Consumer;

/** Gathers the text of a cell or comment, through whatever formatting it has. */
final class TextContent implements Element {
  private final StringBuilder text = new StringBuilder();
  private int paragraphs;

  /** Starts an OpenDocument paragraph, on a new line. */
  Element paragraph() {
    return append("\n", paragraphs++ == 0 ? 0 : 1);
  }

  /** Reads one element and hands over its text. */
  Element then(Consumer<String> receiver) {
    return Element.of(this, () -> receiver.accept(take()));
  }

  boolean hasParagraph() {
    return paragraphs > 0;
  }

  /** Gives the text and starts again. */
  String take() {
    String taken = text.isEmpty() ? "" : text.toString();
    text.setLength(0);
    paragraphs = 0;
    return taken;
  }

  @Override
  public Element child(Tag tag) {
    return switch (tag.name()) {
      case "s" -> append(" ", tag.count("c", 1));
      case "tab" -> append("\t", 1);
      case "line-break" -> append("\n", 1);
      case "ruby-text", "annotation", "note", "frame" -> SKIP;
      default -> this;
    };
  }

  @Override
  public void text(char[] characters, int start, int length) {
    Limits.CELL_LENGTH.check(text.length() + length);
    text.append(characters, start, length);
  }

  private Element append(String character, int count) {
    Limits.CELL_LENGTH.check((long) text.length() + count);
    text.append(character.repeat(count));
    return this;
  }
}
