package io.sheetberg.layout.grammar;

import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Merges;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.features.TableTop;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.Formula;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the lines among and below a table's records that hold no amounts and are no records:
 * repeated headers, section labels and notes. A line that is merely short stays a record.
 */
public final class BodyRoles {
  private static final int LONG_TEXT = 100;
  private static final int FAR = 20;

  private final StackedHeader header;
  private final RecordProfile records;
  private final Merges merges;
  private final Predicate<String> listedAsRecord;
  private final Set<String> titles;
  private final SectionLabels sections;

  /** {@code first} holds the table's first lines after its header. */
  public BodyRoles(
      TableTop top, RecordProfile records, Merges merges, LayoutHints hints, List<Line> first) {
    this.header = top.header();
    this.records = records;
    this.merges = merges;
    listedAsRecord = hints.record();
    titles = top.titles().stream().map(line -> line.text(0)).collect(Collectors.toSet());
    sections = new SectionLabels(records, merges, first.subList(0, foot(first)));
  }

  /** Marks lines that more will follow. */
  public void markMiddle(List<Line> lines) {
    for (int at = 0; at < lines.size(); at++) {
      if (!lines.get(at).isPlain() && !isPinned(lines.get(at))) {
        mark(lines, at);
      }
    }
  }

  /** Marks the table's last lines. Once one of those after the records is a note, all are. */
  public void markEnd(List<Line> lines) {
    int foot = foot(lines);
    markMiddle(lines.subList(0, foot));
    boolean inNotes = false;
    for (int at = foot; at < lines.size(); at++) {
      Line line = lines.get(at);
      Evidence note = asNote(line, at > 0 ? lines.get(at - 1) : line);
      note.add(2, "it is among the notes below the table", inNotes);
      if (header.isRepeatedBy(line)) {
        markRepeated(line);
      } else if (note.score() >= 2 && !isPinned(line)) {
        boolean total = line.wording() == Wording.TOTAL && !isNote(line);
        line.skip(total ? SkipKind.TOTAL : SkipKind.NOTE, note.reason());
        inNotes = true;
      }
    }
  }

  private void mark(List<Line> lines, int at) {
    Line line = lines.get(at);
    if (header.isRepeatedBy(line)) {
      markRepeated(line);
    } else if (line.isRule() || hasOnlySigns(line)) {
      line.skip(SkipKind.NOTE, "it holds only signs");
    } else if (!records.isThin(line)) {
      return;
    } else if (titles.contains(line.text(0))) {
      line.skip(SkipKind.TITLE, "it repeats the title");
    } else if (line.isLone() && (isNote(line) || isLong(line)) && !line.isBold()) {
      line.skip(SkipKind.NOTE, "it reads as a note");
    } else {
      sections.mark(lines, at);
    }
  }

  private void markRepeated(Line line) {
    line.skip(SkipKind.REPEATED_HEADER, "it repeats the header");
    if (!header.holds(line, 0) && line.column(0) <= records.stub()) {
      line.open(line.text(0), Integer.MAX_VALUE);
    }
  }

  /** Where the lines that do not look like records start, at a table's end. */
  private int foot(List<Line> lines) {
    int foot = lines.size();
    for (int at = foot - 1; at >= 0; at--) {
      Line line = lines.get(at);
      boolean scratch = records.lacksAllKeys(line);
      if (scratch && line.gap() > FAR) {
        foot = at;
      } else if (mayBeFoot(line)) {
        foot = foot == at + 1 ? at : foot;
      } else if (!scratch) {
        break;
      }
    }
    return foot;
  }

  private boolean mayBeFoot(Line line) {
    if (records.isList()) {
      return line.kind(0) == Kind.TEXT && (isNote(line) || records.isMisfit(line));
    }
    boolean partial =
        records.measures().length > 0
            && (line.size() * 2 <= records.usual().length || line.lacks(records.keys()) > 0);
    return records.isThin(line)
        || line.isRule()
        || isFiller(line)
        || isLabelledValue(line)
        || (!records.hasAmount(line) && (partial || records.isMisfit(line) || isNote(line)));
  }

  /** The evidence that the notes start at a line, which does not look like a record. */
  private Evidence asNote(Line line, Line above) {
    Evidence note = new Evidence();
    String text = line.text(0);
    note.add(2, "it reads as a note", isNote(line) || isFootnote(line, above));
    note.add(2, "it holds only signs", line.isRule() || hasOnlySigns(line));
    note.add(2, "it holds only zeros", isFiller(line));
    note.add(2, "it is a label and its value", isLabelledValue(line));
    note.add(
        2, "it stands apart below the table", records.isAfterGap(line) && !line.isCodedLike(above));
    note.add(2, "it follows the closing total", looksLikeTotal(above));
    if (line.isLone()) {
      note.add(
          2,
          "it does not fit its column",
          records.isMisfit(line) || merges.isWide(line, 0) || isLong(line));
      note.add(2, "it ends with a colon", text.endsWith(":"));
    }
    note.add(
        1,
        "it is punctuated as a note",
        text.startsWith("(") || text.contains(": ") || text.endsWith("."));
    note.add(
        1,
        "it has none of the records' figures",
        records.measures().length > 1
            && !above.isLone()
            && line.count(Kind.FIGURE) == 0
            && !line.isCodedLike(above));
    return note;
  }

  /** Such as a bank's closing balance, or the count in an export's trailer. */
  private boolean isLabelledValue(Line line) {
    boolean pair =
        line.size() == 2
            && records.usual().length > 2
            && line.kind(0) == Kind.TEXT
            && line.kind(1) != Kind.TEXT;
    return Phrase.TRAILER.isIn(line.text(0))
        || (pair
            && !records.isMeasure(line.column(1))
            && !line.wording().isTotal()
            && (line.text(0).endsWith(":") || records.isValued(line.column(0))));
  }

  private boolean looksLikeTotal(Line line) {
    int[] descriptions = records.descriptions();
    return records.hasAmount(line)
        && (line.wording().compareTo(Wording.TOTAL_OF) >= 0
            || (descriptions.length > 1 && line.lacks(descriptions) == descriptions.length));
  }

  /** Formulas copied further down than the records show only zeros. */
  private boolean isFiller(Line line) {
    return records.lacksAllKeys(line)
        && line.cells().allMatch(cell -> line.figure(cell) == 0)
        && (line.row().formula(0) == Formula.OTHER || records.usual().length > 3);
  }

  /** Whether a line is marked or worded as a footnote, and the record above it is not. */
  private boolean isFootnote(Line line, Line above) {
    boolean spread = line.size() == 2 && (records.isMisfit(line) || line.text(1).length() > 40);
    return (line.isLone() || spread)
        && Phrase.FOOTNOTE.isIn(line.texts().collect(Collectors.joining(" ")))
        && (above.equals(line) || !Phrase.FOOTNOTE.isIn(above.text(0)));
  }

  /** Such as a row of units, {@code %} and {@code $}, with nothing to say whose they are. */
  private boolean hasOnlySigns(Line line) {
    return records.keys().length > 0
        && !records.isList()
        && line.size() < records.usual().length
        && line.texts().allMatch(Phrase.SIGNS::isIn);
  }

  private static boolean isNote(Line line) {
    return Phrase.NOTE.isIn(line.text(0));
  }

  private boolean isLong(Line line) {
    int length = line.text(0).length();
    double usual = records.meanLength(line.column(0));
    return (length > LONG_TEXT && length > 2 * usual)
        || (Phrase.isProse(line.text(0)) && length > 3 * usual);
  }

  private boolean isPinned(Line line) {
    return line.row().fault() != null || line.holdsText(listedAsRecord);
  }
}
