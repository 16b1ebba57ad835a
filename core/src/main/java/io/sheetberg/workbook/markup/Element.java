package io.sheetberg.workbook.markup;

/**
 * Reads one XML element's content as the parser meets it. Whatever it does not ask for is skipped.
 */
interface Element {
  Element SKIP = tag -> Element.SKIP;

  /** The reader of a child. The tag is valid only during the call. */
  Element child(Tag tag);

  default void text(char[] characters, int start, int length) {}

  default void end() {}

  /** Reads the content with {@code content}, and then runs {@code ending}. */
  static Element of(Element content, Runnable ending) {
    return new Element() {
      @Override
      public Element child(Tag tag) {
        return content.child(tag);
      }

      @Override
      public void text(char[] characters, int start, int length) {
        content.text(characters, start, length);
      }

      @Override
      public void end() {
        ending.run();
      }
    };
  }
}
