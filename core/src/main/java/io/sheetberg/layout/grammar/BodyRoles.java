package io.sheetberg.layout.grammar;

import com.google.common.collect.Lists;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.Formula;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds the lines among and below a table's records that hold no amounts and are no records:
 * repeated headers, section labels and notes. A line that is merely short stays a record.
 */
public final class BodyRoles {
  private static final int LONG_TEXT = 100;
  private static final int FAR = 20;
  private static final int MANY = 8;

  private final StackedHeader header;
  private final RecordProfile records;
  private final Set<String> titles;

  /** Whether lone cells divide the table, all follow breaks, and records are seldom so empty. */
  private final boolean divided;

  private final boolean broken;
  private final boolean full;

  /** {@code sample} holds the table's first lines after its header. */
  public BodyRoles(
      List<Line> titles, StackedHeader header, RecordProfile records, List<Line> sample) {
    this.header = header;
    this.records = records;
    this.titles = Set.copyOf(Lists.transform(titles, line -> line.text(0)));
    List<Line> first = sample.subList(0, foot(sample));
    IntPredicate thin = at -> first.get(at).isLone() && records.isThin(first.get(at));
    int[] lone = IntStream.range(0, first.size()).filter(thin).toArray();
    // A total for the whole table may come before the first label.
    int latestStart = records.measures.length > 3 ? 2 : 0;
    divided = lone.length > 1 && lone[0] <= latestStart && lone.length * 2 <= first.size();
    long atBreaks = IntStream.of(lone).filter(at -> at == 0 || followsBreak(first, at)).count();
    broken = atBreaks == lone.length;
    boolean manyEmptyRecords = !divided && lone.length >= MANY && atBreaks * 3 < lone.length;
    full = !manyEmptyRecords && records.usual.length > (records.measures.length > 1 ? 1 : 3);
  }

  /** Marks a table's next lines. Once one of those after its last record is a note, all are. */
  public void mark(List<Line> lines, boolean last) {
    List<Line> body = lines.subList(0, last ? foot(lines) : lines.size());
    for (int at = 0; at < body.size(); at++) {
      Line line = body.get(at);
      if (!line.isPlain() && line.row.fault() == null && line.mayBeSkipped()) {
        markAmongRecords(body, at);
      }
    }
    boolean inNotes = false;
    for (int at = body.size(); at < lines.size(); at++) {
      Line line = lines.get(at);
      Evidence note = asNote(line, lines.get(Math.max(0, at - 1)));
      note.add(2, "it is among the notes below the table", inNotes);
      if (header.isRepeatedBy(line)) {
        markAmongRecords(lines, at);
      } else if (note.score() >= 2 && line.row.fault() == null && line.mayBeSkipped()) {
        boolean total = line.wording() == Wording.TOTAL && !line.opensWith(Phrase.NOTE);
        line.skip(total ? SkipKind.TOTAL : SkipKind.NOTE, note.reason());
        inNotes = true;
      }
    }
  }

  private void markAmongRecords(List<Line> lines, int at) {
    Line line = lines.get(at);
    if (header.isRepeatedBy(line)) {
      line.skip(SkipKind.REPEATED_HEADER, "it repeats the header");
      if (!header.holds(line, 0) && line.column(0) <= records.stub) {
        line.open(line.text(0), Integer.MAX_VALUE);
      }
    } else if (hasOnlySigns(line)) {
      line.skip(SkipKind.NOTE, "it holds only signs");
    } else if (!records.isThin(line)) {
      return;
    } else if (titles.contains(line.text(0))) {
      line.skip(SkipKind.TITLE, "it repeats the title");
    } else if (line.isLone() && (line.opensWith(Phrase.NOTE) || isLong(line)) && !line.isBold()) {
      line.skip(SkipKind.NOTE, "it reads as a note");
    } else {
      markSection(lines, at);
    }
  }

  /** Where the lines that do not look like records start, at a table's end. */
  private int foot(List<Line> lines) {
    int foot = lines.size();
    for (int at = foot - 1; at >= 0; at--) {
      Line line = lines.get(at);
      boolean scratch = records.lacksAllKeys(line);
      if (scratch && line.gap > FAR) {
        foot = at;
      } else if (mayBeFoot(line)) {
        boolean apart = lines.get(foot - 1).gap > 0 && line.opensWith(Phrase.NOTE);
        foot = foot == at + 1 || apart ? at : foot;
      } else if (!scratch) {
        break;
      }
    }
    return foot;
  }

  private boolean mayBeFoot(Line line) {
    boolean odd = line.opensWith(Phrase.NOTE) || records.isMisfit(line);
    boolean partial = line.size() * 2 <= records.usual.length || line.lacks(records.keys) > 0;
    boolean bare = !records.hasAmount(line) && (odd || (partial && records.measures.length > 0));
    boolean empty = bare || records.isThin(line) || line.isRule() || isFiller(line);
    return records.list ? odd && line.isText(0) : empty || isLabelledValue(line);
  }

  /** The evidence that the notes start at a line, which does not look like a record. */
  private Evidence asNote(Line line, Line above) {
    String text = line.text(0);
    int[] described = records.descriptions;
    boolean bare = described.length > 1 && above.lacks(described) == described.length;
    boolean total = bare || above.wording().compareTo(Wording.TOTAL_OF) >= 0;
    boolean spread = line.size() == 2 && (records.isMisfit(line) || line.text(1).length() > 40);
    boolean footnote = (line.isLone() || spread) && Phrase.FOOTNOTE.isIn(line.joined());
    boolean unfit = records.isMisfit(line) || line.isWide(0) || isLong(line);
    boolean unlike = !line.isCodedLike(above);
    boolean empty = unlike && !above.isLone() && !line.hasFigure();
    boolean lengthy = text.length() > Math.max(20, 3 * records.meanLength(line.column(0)));
    Evidence note = new Evidence();
    note.add(2, "it reads as a note", line.opensWith(Phrase.NOTE) || footnote);
    note.add(2, "it holds only signs or zeros", hasOnlySigns(line) || isFiller(line));
    note.add(2, "it is a label and its value", isLabelledValue(line));
    note.add(2, "it stands apart below the table", records.isAfterGap(line) && unlike);
    note.add(2, "it follows the closing total", total && records.hasAmount(above));
    note.add(2, "it does not fit its column", line.isLone() && unfit);
    note.add(2, "it ends with a colon", (line.isLone() || spread) && text.endsWith(":"));
    note.add(1, "it is punctuated as a note", Phrase.PUNCTUATED.isIn(text));
    note.add(1, "it is far longer than a label", line.isLone() && lengthy);
    return note.add(1, "it has none of the records' figures", empty && records.measures.length > 1);
  }

  /** Such as a bank's closing balance, or the count in an export's trailer. */
  private boolean isLabelledValue(Line line) {
    boolean pair = line.size() == 2 && line.isText(0) && !line.isText(1);
    boolean labelled = line.text(0).endsWith(":") || records.isValued(line.column(0));
    boolean misplaced = pair && records.usual.length > 2 && !records.isMeasure(line.column(1));
    return line.opensWith(Phrase.TRAILER) || (misplaced && labelled && !line.saysTotal());
  }

  /** Formulas copied further down than the records show only zeros. */
  private boolean isFiller(Line line) {
    boolean copied = line.row.formula(0) == Formula.OTHER || records.usual.length > 3;
    return copied && records.lacksAllKeys(line) && line.first(cell -> line.figure(cell) != 0) < 0;
  }

  /** A rule, or a row of units such as {@code %} and {@code $} with nothing to say whose. */
  private boolean hasOnlySigns(Line line) {
    boolean partial = records.keys.length > 0 && line.size() < records.usual.length;
    return line.isRule() || (partial && line.texts().allMatch(Phrase.SIGNS::isIn));
  }

  private boolean isLong(Line line) {
    int length = line.text(0).length();
    double times = length / records.meanLength(line.column(0));
    return (times > 2 && length > LONG_TEXT) || (times > 3 && line.opensWith(Phrase.PROSE));
  }

  /** Marks a thin line as a section's label, if enough says that it is one. */
  private void markSection(List<Line> lines, int at) {
    Line line = lines.get(at);
    Line next = Items.find(Items.between(lines, at, at + MANY), it -> !records.isThin(it), line);
    boolean wide = line.isWide(0) && !next.isWide(0);
    boolean left = line.isText(0) && next.isText(0) && line.indent() < next.indent();
    boolean margin = line.column(0) < records.stub && records.isRare(line.column(0));
    Evidence label = new Evidence();
    label.add(2, "it is styled as a heading", wide || records.standsOut(line, 0));
    label.add(2, "it ends with a colon", line.opensWith(Phrase.COLON));
    label.add(2, "it does not fit its column", records.isMisfit(line));
    label.add(2, "the rows below are indented", left && (margin || next.has(line.column(0))));
    label.add(-2, "it has the form of the records' codes", line.isCodedLike(next));
    if (line.column(0) <= next.labelColumn()) {
      boolean capitals = line.opensWith(Phrase.CAPITALS);
      boolean opens = at > 0 ? followsBreak(lines, at) : records.measures.length > 3;
      label.add(2, "a total below has its name", isTotalled(lines, at));
      label.add(1, "it is in capitals", capitals && !Phrase.CAPITALS.isIn(next.label()));
      label.add(1, "it follows a break", opens);
      label.add(2, "the header comes again under it", opens && header.isRepeatedBy(next));
      label.add(1, "such labels divide the whole table", line.isLone() && divided);
      label.add(1, "all of them follow breaks", line.isLone() && divided && broken);
      label.add(1, "it has none of the records' many values", line.isLone() && full);
    }
    if (label.score() >= 2) {
      line.skip(SkipKind.SECTION, label.reason());
      line.open(line.joined(), Integer.MAX_VALUE);
    }
  }

  /** Whether an empty row, a label or what looks like a total comes just before a line. */
  private boolean followsBreak(List<Line> lines, int at) {
    Line above = lines.get(at - 1);
    boolean total = above.saysTotal() || records.lacksAllKeys(above);
    return total || above.skip != null || records.isAfterGap(lines.get(at));
  }

  private static boolean isTotalled(List<Line> lines, int at) {
    String subject = Wording.subject(lines.get(at).text(0));
    return lines.subList(at + 1, lines.size()).stream()
        .takeWhile(line -> !line.isLone())
        .filter(line -> !line.isPlain() && line.saysTotal())
        .anyMatch(line -> Wording.subject(line.label()).equals(subject));
  }
}
