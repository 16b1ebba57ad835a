package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells a section's label from a record whose other cells are empty. */
final class Sections {
  private static final int ENOUGH = 2;
  private static final int MANY = 8;
  private static final int MAX_NESTED = 10;

  private final Profile records;
  private final Merges merges;
  private final Set<Clue> tableClues = EnumSet.noneOf(Clue.class);

  private enum Clue {
    STYLED(2, "it is styled as a heading"),
    COLON(2, "it ends with a colon"),
    MISFIT(2, "it does not fit its column"),
    OUTDENTED(2, "the rows below are indented"),
    TOTALLED(2, "a total below has its name"),
    CAPITALS(1, "it is in capitals"),
    BREAK(1, "it follows a break"),
    PATTERN(1, "such labels divide the whole table"),
    PATTERN_OF_BREAKS(1, "the others follow breaks"),
    NO_VALUES(1, "it has none of the records' many values"),
    CODED(-2, "it has the form of the records' codes");

    private final int weight;
    private final String reason;

    Clue(int weight, String reason) {
      this.weight = weight;
      this.reason = reason;
    }
  }

  /** {@code first} holds the table's first lines after its header. */
  Sections(Profile records, Merges merges, List<Line> first) {
    this.records = records;
    this.merges = merges;
    int[] labels =
        IntStream.range(0, first.size())
            .filter(at -> first.get(at).isLone() && records.isThin(first.get(at)))
            .toArray();
    // A total for the whole table may come before the first label.
    int latestStart = records.measures().length > 3 ? 2 : 0;
    if (labels.length > 1 && labels[0] <= latestStart && labels.length * 2 <= first.size()) {
      tableClues.add(Clue.PATTERN);
      if (IntStream.of(labels).skip(1).allMatch(at -> followsBreak(first, at))) {
        tableClues.add(Clue.PATTERN_OF_BREAKS);
      }
    }
    boolean sparse = tableClues.isEmpty() && areEmptyRecords(first, labels);
    if (!sparse && records.usual().length > (records.measures().length > 1 ? 1 : 3)) {
      tableClues.add(Clue.NO_VALUES);
    }
  }

  /** Whether lone cells are many, and nearly all stand in the midst of the records. */
  private boolean areEmptyRecords(List<Line> lines, int[] lone) {
    return lone.length >= MANY
        && IntStream.of(lone).filter(at -> at == 0 || followsBreak(lines, at)).count() * 3
            < lone.length;
  }

  /** Marks a thin line as a section's label, if enough says that it is one. */
  void mark(List<Line> lines, int at) {
    Line line = lines.get(at);
    Set<Clue> clues = clues(lines, at);
    if (clues.stream().mapToInt(clue -> clue.weight).sum() >= ENOUGH) {
      line.skip(
          SkipKind.SECTION,
          clues.stream()
              .filter(clue -> clue.weight > 0)
              .map(clue -> clue.reason)
              .collect(Collectors.joining("; ")));
      String label = line.texts().collect(Collectors.joining(" ")).replaceFirst("\\s*:$", "");
      line.open(new Line.Section(label, Integer.MAX_VALUE));
    }
  }

  private Set<Clue> clues(List<Line> lines, int at) {
    Line line = lines.get(at);
    Line next = nextRecord(lines, at);
    Set<Clue> clues = EnumSet.noneOf(Clue.class);
    boolean wide = line.isLone() && merges.isWide(line, 0) && !merges.isWide(next, 0);
    addIf(clues, Clue.STYLED, wide || records.standsOut(line, 0));
    addIf(clues, Clue.COLON, Phrases.COLON.isIn(line.text(0)));
    addIf(clues, Clue.MISFIT, records.isMisfit(line));
    addIf(clues, Clue.OUTDENTED, isOutdented(line, next));
    addIf(clues, Clue.CODED, line.isCodedLike(next));
    if (line.column(0) <= next.labelColumn()) {
      addIf(clues, Clue.TOTALLED, isTotalled(lines, at));
      addIf(clues, Clue.CAPITALS, isCapitals(line.text(0)) && !isCapitals(next.label()));
      addIf(clues, Clue.BREAK, at > 0 ? followsBreak(lines, at) : records.measures().length > 3);
      clues.addAll(line.isLone() ? tableClues : Set.of());
    }
    return clues;
  }

  private static void addIf(Set<Clue> clues, Clue clue, boolean found) {
    if (found) {
      clues.add(clue);
    }
  }

  private Line nextRecord(List<Line> lines, int at) {
    return lines.subList(at + 1, Math.min(lines.size(), at + MAX_NESTED)).stream()
        .filter(line -> !records.isThin(line))
        .findFirst()
        .orElse(lines.get(at));
  }

  private boolean isOutdented(Line line, Line next) {
    return line.kind(0) == Kind.TEXT
        && next.kind(0) == Kind.TEXT
        && line.indent() < next.indent()
        && (line.column(0) == next.column(0)
            || (line.column(0) < records.stub() && records.isRare(line.column(0))));
  }

  /** Whether an empty row, a label or what looks like a total comes just before a line. */
  private boolean followsBreak(List<Line> lines, int at) {
    Line above = lines.get(at - 1);
    int[] keys = records.keys();
    return (lines.get(at).gap() > 0 && !records.isSpaced())
        || above.skip() != null
        || Wording.of(above.label()).isTotal()
        || (keys.length > 0 && Profile.missing(above, keys) == keys.length);
  }

  private static boolean isTotalled(List<Line> lines, int at) {
    String subject = Wording.subject(lines.get(at).text(0));
    return lines.subList(at + 1, lines.size()).stream()
        .takeWhile(line -> !line.isLone())
        .filter(line -> !line.isPlain() && Wording.of(line.label()).isTotal())
        .anyMatch(line -> Wording.subject(line.label()).equals(subject));
  }

  private static boolean isCapitals(String text) {
    return text.equals(text.toUpperCase(Locale.ROOT))
        && !text.equals(text.toLowerCase(Locale.ROOT));
  }
}
