package io.sheetberg.workbook.markup;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.TextRuns;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers the text of a cell or comment, through whatever formatting it has. */
final class TextContent implements Element {
  /** Says whether an element strikes its text out; null if it leaves that as it is. */
  interface StrikeRule {
    @Nullable Boolean strikes(Tag tag);
  }

  private final StringBuilder text = new StringBuilder();
  private final StrikeRule strikeRule;
  private final Predicate<Tag> raises;
  private @Nullable TextRuns runs;
  private boolean isStruck;
  private boolean isRaised;
  private int paragraphs;

  /** Whether white space is that of OpenDocument, where a run of it in the XML is one space. */
  private boolean collapsesSpace;

  private boolean isAtStart;
  private boolean hasPendingSpace;

  /** Whether that white space is one plain space, and so no indentation of the XML. */
  private boolean isLoneSpace;

  TextContent() {
    this(tag -> null, tag -> false);
  }

  TextContent(StrikeRule strikeRule, Predicate<Tag> raises) {
    this.raises = raises;
    this.strikeRule = strikeRule;
  }

  /** Starts an OpenDocument paragraph, on a new line. */
  Element paragraph() {
    endParagraph();
    append("\n", paragraphs++ == 0 ? 0 : 1);
    collapsesSpace = isAtStart = true;
    return this;
  }

  /** Reads one element and hands over its text. */
  Element then(Consumer<String> receiver) {
    return Element.of(this, () -> receiver.accept(take()));
  }

  boolean hasParagraph() {
    return paragraphs > 0;
  }

  /** Starts a cell, whose font holds wherever no element says otherwise. */
  void startCell(boolean isCellStruck) {
    runs = null;
    isStruck = isCellStruck;
  }

  /** The cell's runs, or null if nothing changes its font. */
  @Nullable TextRuns runs() {
    return runs;
  }

  /** Gives the text and starts again. */
  String take() {
    endParagraph();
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
      default -> span(tag);
    };
  }

  @Override
  public void text(char[] characters, int start, int length) {
    Limits.CELL_LENGTH.check(text.length() + length);
    if (!collapsesSpace) {
      text.append(characters, start, length);
      return;
    }
    for (int at = start; at < start + length; at++) {
      char next = characters[at];
      if (next == ' ' || next == '\t' || next == '\r' || next == '\n') {
        isLoneSpace = next == ' ' && !hasPendingSpace;
        hasPendingSpace = !isAtStart;
      } else {
        endSpace();
        text.append(next);
      }
    }
  }

  private Element span(Tag tag) {
    boolean wasStruck = isStruck;
    boolean wasRaised = isRaised;
    boolean strikes = Objects.requireNonNullElse(strikeRule.strikes(tag), wasStruck);
    boolean rises = wasRaised || raises.test(tag);
    if (strikes == wasStruck && rises == wasRaised) {
      return this;
    }
    startRun(strikes, rises);
    return Element.of(this, () -> startRun(wasStruck, wasRaised));
  }

  private void startRun(boolean strikes, boolean rises) {
    // A space before the change belongs to the text before it.
    if (hasPendingSpace) {
      endSpace();
      isAtStart = true;
    }
    runs = runs == null ? new TextRuns() : runs;
    runs.add(text.length(), strikes, rises);
    isRaised = rises;
    isStruck = strikes;
  }

  /** White space at the end is not text, except the lone space by which LibreOffice spells one. */
  private void endParagraph() {
    hasPendingSpace &= isLoneSpace;
    endSpace();
  }

  private void endSpace() {
    if (hasPendingSpace) {
      text.append(' ');
    }
    hasPendingSpace = isAtStart = false;
  }

  private Element append(String character, int count) {
    Limits.CELL_LENGTH.check((long) text.length() + count);
    endSpace();
    text.append(character.repeat(count));
    return this;
  }
}
