package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.workbook.Formula;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines among a table's records that hold no amounts and are no records: repeated
 * headers, section labels and notes. A line that is merely short stays a record.
 */
final class Asides {
  private static final int ENOUGH = 2;
  private static final int LONG_TEXT = 100;

  private final Header header;
  private final Profile records;
  private final Merges merges;
  private final LayoutHints hints;
  private final Set<String> titles;
  private boolean started;
  private boolean sectioned;

  Asides(Header header, Profile records, Merges merges, LayoutHints hints, List<Line> titles) {
    this.header = header;
    this.records = records;
    this.merges = merges;
    this.hints = hints;
    this.titles = titles.stream().map(line -> line.text(0)).collect(Collectors.toSet());
  }

  /** Marks the next of the table's lines, of which those from {@code foot} on may be footnotes. */
  void mark(List<Line> lines, int foot) {
    if (!started) {
      started = true;
      sectioned = isSectioned(lines.subList(0, foot));
    }
    for (int at = 0; at < foot; at++) {
      Line line = lines.get(at);
      if (line.isPlain()) {
        continue;
      }
      if (header.isRepeatedBy(line)) {
        markRepeated(line);
      } else if (line.isRule()) {
        line.skip(SkipKind.NOTE, "a ruled line");
      } else if (isThin(line) && !isPinned(line)) {
        markThin(lines, at);
      }
    }
    markFoot(lines, foot);
  }

  /** Where the lines that do not look like records start at a table's end. */
  int foot(List<Line> lines) {
    int foot = lines.size();
    while (foot > 0 && mayBeFoot(lines.get(foot - 1))) {
      foot--;
    }
    return foot;
  }

  private boolean mayBeFoot(Line line) {
    if (records.usual().length < 2) {
      return line.kind(0) == Kind.TEXT && (Phrases.NOTE.isIn(line.text(0)) || isMisfit(line));
    }
    boolean partial =
        records.measures().length > 0
            && (line.size() * 2 <= records.usual().length
                || Profile.missing(line, records.keys()) > 0);
    return isThin(line)
        || line.isRule()
        || isFiller(line)
        || (!hasAmount(line) && (partial || isMisfit(line) || isNote(line)));
  }

  /** Formulas copied further down than the records show only zeros. */
  private boolean isFiller(Line line) {
    return records.keys().length > 0
        && Profile.missing(line, records.keys()) == records.keys().length
        && IntStream.range(0, line.size())
            .allMatch(
                cell ->
                    line.figure(cell) == 0
                        && (line.row().formula(cell) == Formula.OTHER
                            || records.usual().length > 3));
  }

  private void markFoot(List<Line> lines, int foot) {
    String reason = null;
    for (int at = foot; at < lines.size(); at++) {
      Line line = lines.get(at);
      reason = reason != null ? reason : whyNote(line, at > 0 ? lines.get(at - 1) : null);
      if (header.isRepeatedBy(line)) {
        markRepeated(line);
      } else if (reason != null && !isPinned(line)) {
        boolean total = Wording.of(line.label()) == Wording.TOTAL;
        line.skip(total ? SkipKind.TOTAL : SkipKind.NOTE, reason);
        reason = "among the notes below the table";
      }
    }
  }

  private @Nullable String whyNote(Line line, @Nullable Line above) {
    if (isNote(line) || line.isRule() || isFootnote(line, above)) {
      return "reads as a note";
    }
    if (isFiller(line)) {
      return "holds only zeros, below the table";
    }
    if (line.gap() > 0 && !records.isSpaced() && !isCoded(line, above)) {
      return "stands apart below the table";
    }
    if (above != null && !above.isLone() && Wording.of(above.label()).isTotal()) {
      return "follows the closing total";
    }
    if (line.isLone()
        && (isMisfit(line)
            || merges.isWide(line, 0)
            || isLong(line)
            || line.text(0).endsWith(":"))) {
      return "does not fit its column";
    }
    return null;
  }

  private void markRepeated(Line line) {
    line.skip(SkipKind.REPEATED_HEADER, "repeats the header");
    if (!header.holds(line, 0) && line.column(0) <= records.stub()) {
      line.open(new Line.Section(line.text(0), Integer.MAX_VALUE));
    }
  }

  private void markThin(List<Line> lines, int at) {
    Line line = lines.get(at);
    if (titles.contains(line.text(0))) {
      line.skip(SkipKind.TITLE, "repeats the title");
    } else if (line.isLone() && (isNote(line) || isLong(line)) && !line.isBold()) {
      line.skip(SkipKind.NOTE, "reads as a note");
    } else {
      Set<Clue> clues = clues(lines, at);
      if (clues.stream().mapToInt(clue -> clue.weight).sum() >= ENOUGH) {
        line.skip(
            SkipKind.SECTION,
            clues.stream()
                .filter(clue -> clue.weight > 0)
                .map(clue -> clue.reason)
                .collect(Collectors.joining("; ")));
        line.open(new Line.Section(label(line), Integer.MAX_VALUE));
      }
    }
  }

  /** What tells a section's label from a record with empty cells. */
  private enum Clue {
    STYLED(2, "is styled as a heading"),
    COLON(2, "ends with a colon"),
    MISFIT(2, "does not fit its column"),
    OUTDENTED(2, "the rows below are indented"),
    TOTALLED(2, "a total below has its name"),
    CAPITALS(1, "is in capitals"),
    BREAK(1, "follows a break"),
    PATTERN(1, "labels divide the whole table"),
    NO_AMOUNTS(1, "has none of the records' many values"),
    CODED(-2, "");

    private final int weight;
    private final String reason;

    Clue(int weight, String reason) {
      this.weight = weight;
      this.reason = reason;
    }
  }

  private Set<Clue> clues(List<Line> lines, int at) {
    Line line = lines.get(at);
    Line next = nextFull(lines, at);
    Line above = at > 0 ? lines.get(at - 1) : null;
    String text = line.text(0);
    Set<Clue> clues = EnumSet.noneOf(Clue.class);
    addIf(
        clues,
        Clue.STYLED,
        records.standsOut(line, 0)
            || (line.isLone() && merges.isWide(line, 0) && !merges.isWide(next, 0)));
    addIf(clues, Clue.COLON, text.matches("(?s).*:\\W{0,3}\\d{0,2}\\W?"));
    addIf(clues, Clue.MISFIT, isMisfit(line));
    addIf(
        clues,
        Clue.OUTDENTED,
        line.indent() < next.indent()
            && line.kind(0) == Kind.TEXT
            && next.kind(0) == Kind.TEXT
            && (line.column(0) == next.column(0) || !records.isUsual(line.column(0))));
    addIf(clues, Clue.TOTALLED, isTotalled(lines, at));
    addIf(clues, Clue.CODED, isCoded(line, next));
    if (line.column(0) > next.column(next.labelCell())) {
      return clues;
    }
    addIf(clues, Clue.CAPITALS, isCapitals(text) && !isCapitals(next.label()));
    addIf(clues, Clue.BREAK, follows(line, above));
    addIf(clues, Clue.PATTERN, sectioned && line.isLone());
    addIf(
        clues,
        Clue.NO_AMOUNTS,
        line.isLone() && (records.measures().length > 1 || records.usual().length > 3));
    return clues;
  }

  private boolean follows(Line line, @Nullable Line above) {
    if (above == null) {
      return records.measures().length > 3;
    }
    return (line.gap() > 0 && !records.isSpaced())
        || above.skip() != null
        || Wording.of(above.label()).isTotal();
  }

  private static void addIf(Set<Clue> clues, Clue clue, boolean found) {
    if (found) {
      clues.add(clue);
    }
  }

  private Line nextFull(List<Line> lines, int at) {
    for (int next = at + 1; next < Math.min(lines.size(), at + 10); next++) {
      if (!isThin(lines.get(next))) {
        return lines.get(next);
      }
    }
    return lines.get(at);
  }

  private static boolean isTotalled(List<Line> lines, int at) {
    String subject = Wording.subject(lines.get(at).text(0));
    for (int next = at + 1; next < Math.min(lines.size(), at + 200); next++) {
      Line line = lines.get(next);
      if (line.isLone()) {
        return false;
      }
      if (!line.isPlain() && Wording.of(line.label()).isTotal()) {
        return Wording.subject(line.label()).equals(subject);
      }
    }
    return false;
  }

  /** Whether the table opens with a label and goes on in groups, each under its own. */
  private boolean isSectioned(List<Line> lines) {
    int first = 0;
    while (first < Math.min(2, lines.size()) && !isThin(lines.get(first))) {
      first++;
    }
    boolean opens =
        first < lines.size()
            && isThin(lines.get(first))
            && (first == 0 || records.measures().length > 3);
    long labels = lines.stream().filter(line -> line.isLone() && isThin(line)).count();
    return opens && labels >= 2 && labels * 2 <= lines.size();
  }

  /** Whether a line has a cell or two, where records have more, and no amount. */
  private boolean isThin(Line line) {
    int usual = records.usual().length;
    return usual > 1
        && line.size() <= (usual > 3 ? 2 : 1)
        && !hasAmount(line)
        && line.kind(0) != Kind.PLACEHOLDER
        && (line.isLone() || !Wording.of(line.label()).isTotal());
  }

  private boolean hasAmount(Line line) {
    for (int cell = 0; cell < line.size(); cell++) {
      int column = line.column(cell);
      boolean amount = line.kind(cell) == Kind.FIGURE || records.isSummed(line, cell);
      boolean count = line.size() > 1 && cell + column > 1;
      if (amount && (records.isAmount(column) || count)) {
        return true;
      }
    }
    return false;
  }

  /** Words in a column of numbers or dates, or a date or a year in a column of words. */
  private boolean isMisfit(Line line) {
    int misfits = 0;
    for (int cell = 0; cell < line.size(); cell++) {
      int column = line.column(cell);
      Kind kind = line.kind(cell);
      boolean misfit =
          kind == Kind.TEXT
              ? records.isValued(column) || (line.isLone() && !records.isUsed(column))
              : kind != Kind.PLACEHOLDER && !records.isValued(column) && records.isWordy(column);
      misfits += misfit ? 1 : 0;
    }
    return misfits * 2 >= line.size();
  }

  private static boolean isNote(Line line) {
    return Phrases.NOTE.isIn(line.text(0));
  }

  private boolean isLong(Line line) {
    int length = line.text(0).length();
    double usual = records.meanLength(line.column(0));
    return (length > LONG_TEXT && length > 2 * usual)
        || (Phrases.isProse(line.text(0)) && length > 3 * usual);
  }

  /** Whether a line is marked or worded as a footnote, and the record above it is not. */
  private boolean isFootnote(Line line, @Nullable Line above) {
    boolean spread = line.size() == 2 && (isMisfit(line) || line.text(1).length() > 40);
    return (line.isLone() || spread)
        && Phrases.FOOTNOTE.isIn(label(line))
        && (above == null || !Phrases.FOOTNOTE.isIn(above.text(0)));
  }

  /** Whether a line starts with a code, a number or a date of the same form as a record's. */
  private static boolean isCoded(Line line, @Nullable Line other) {
    if (other == null || other == line || other.column(0) != line.column(0)) {
      return false;
    }
    if (line.kind(0) != Kind.TEXT) {
      return line.kind(0) == other.kind(0);
    }
    String form = form(line.text(0));
    return form.contains("9") && form.equals(form(other.text(0)));
  }

  private static String form(String text) {
    return text.replaceAll("\\d+", "9");
  }

  private static boolean isCapitals(String text) {
    return text.equals(text.toUpperCase(Locale.ROOT))
        && !text.equals(text.toLowerCase(Locale.ROOT));
  }

  private boolean isPinned(Line line) {
    return line.holdsText(hints.record());
  }

  private static String label(Line line) {
    String label =
        IntStream.range(0, line.size()).mapToObj(line::text).collect(Collectors.joining(" "));
    return label.endsWith(":") ? label.substring(0, label.length() - 1).strip() : label;
  }
}
