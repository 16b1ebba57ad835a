package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.workbook.Formula;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines among a table's records that hold no amounts and are no records: repeated
 * headers, section labels and notes. A line that is merely short stays a record.
 */
final class Asides {
  private static final int LONG_TEXT = 100;

  private final Header header;
  private final Profile records;
  private final Setting setting;
  private final Set<String> titles;
  private final Sections sections;

  /** {@code first} holds the table's first lines after its header. */
  Asides(Header header, Profile records, Setting setting, List<Line> titles, List<Line> first) {
    this.header = header;
    this.records = records;
    this.setting = setting;
    this.titles = titles.stream().map(line -> line.text(0)).collect(Collectors.toSet());
    sections = new Sections(records, setting.merges(), first.subList(0, foot(first)));
  }

  /** Marks lines that more will follow. */
  void markMiddle(List<Line> lines) {
    for (int at = 0; at < lines.size(); at++) {
      if (!lines.get(at).isPlain()) {
        mark(lines, at);
      }
    }
  }

  /** Marks the table's last lines. Once one of those after the records is a note, all are. */
  void markEnd(List<Line> lines) {
    int foot = foot(lines);
    markMiddle(lines.subList(0, foot));
    String reason = null;
    for (int at = foot; at < lines.size(); at++) {
      Line line = lines.get(at);
      reason = reason != null ? reason : whyNote(line, at > 0 ? lines.get(at - 1) : null);
      if (header.isRepeatedBy(line)) {
        markRepeated(line);
      } else if (reason != null && !isPinned(line)) {
        boolean total = Wording.of(line.label()) == Wording.TOTAL && !isNote(line);
        line.skip(total ? SkipKind.TOTAL : SkipKind.NOTE, reason);
        reason = "it is among the notes below the table";
      }
    }
  }

  private void mark(List<Line> lines, int at) {
    Line line = lines.get(at);
    if (header.isRepeatedBy(line)) {
      markRepeated(line);
    } else if (line.isRule()) {
      line.skip(SkipKind.NOTE, "it is a ruled line");
    } else if (hasOnlySigns(line)) {
      line.skip(SkipKind.NOTE, "it holds only signs");
    } else if (!records.isThin(line) || isPinned(line)) {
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
      line.open(new Line.Section(line.text(0), Integer.MAX_VALUE));
    }
  }

  /** Where the lines that do not look like records start, at a table's end. */
  private int foot(List<Line> lines) {
    int foot = lines.size();
    while (foot > 0 && mayBeFoot(lines.get(foot - 1))) {
      foot--;
    }
    return foot;
  }

  private boolean mayBeFoot(Line line) {
    if (records.isList()) {
      return line.kind(0) == Kind.TEXT && (isNote(line) || records.isMisfit(line));
    }
    if (records.isThin(line) || line.isRule() || isFiller(line)) {
      return true;
    }
    boolean partial =
        records.measures().length > 0
            && (line.size() * 2 <= records.usual().length
                || Profile.missing(line, records.keys()) > 0);
    return !records.hasAmount(line) && (partial || records.isMisfit(line) || isNote(line));
  }

  private @Nullable String whyNote(Line line, @Nullable Line above) {
    if (isNote(line) || line.isRule() || hasOnlySigns(line) || isFootnote(line, above)) {
      return "it reads as a note";
    }
    if (isFiller(line)) {
      return "it holds only zeros, below the table";
    }
    if (line.gap() > 0 && !records.isSpaced() && (above == null || !line.isCodedLike(above))) {
      return "it stands apart below the table";
    }
    if (above != null && looksLikeTotal(above)) {
      return "it follows the closing total";
    }
    return line.isLone() && isOutOfPlace(line) ? "it does not fit its column" : null;
  }

  private boolean looksLikeTotal(Line line) {
    int[] descriptions = records.descriptions();
    return records.hasAmount(line)
        && (Wording.of(line.label()).compareTo(Wording.TOTAL_OF) >= 0
            || (descriptions.length > 1
                && Profile.missing(line, descriptions) == descriptions.length));
  }

  private boolean isOutOfPlace(Line line) {
    return records.isMisfit(line)
        || setting.merges().isWide(line, 0)
        || isLong(line)
        || line.text(0).endsWith(":");
  }

  /** Formulas copied further down than the records show only zeros. */
  private boolean isFiller(Line line) {
    int[] keys = records.keys();
    return keys.length > 0
        && Profile.missing(line, keys) == keys.length
        && IntStream.range(0, line.size()).allMatch(cell -> line.figure(cell) == 0)
        && (line.row().formula(0) == Formula.OTHER || records.usual().length > 3);
  }

  /** Whether a line is marked or worded as a footnote, and the record above it is not. */
  private boolean isFootnote(Line line, @Nullable Line above) {
    boolean spread = line.size() == 2 && (records.isMisfit(line) || line.text(1).length() > 40);
    return (line.isLone() || spread)
        && Phrases.FOOTNOTE.isIn(line.texts().collect(Collectors.joining(" ")))
        && (above == null || !Phrases.FOOTNOTE.isIn(above.text(0)));
  }

  /** Such as a row of units, {@code %} and {@code $}, with nothing to say whose they are. */
  private boolean hasOnlySigns(Line line) {
    return records.keys().length > 0
        && !records.isList()
        && line.size() < records.usual().length
        && line.texts().allMatch(Phrases.SIGNS::isIn)
        && !isPinned(line);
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

  private boolean isPinned(Line line) {
    return line.holdsText(setting.hints().record());
  }
}
