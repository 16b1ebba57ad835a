package io.sheetberg.layout.grammar;

import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Merges;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Tells a section's label from a record whose other cells are empty. */
final class SectionLabels {
  private static final int MANY = 8;
  private static final int MAX_NESTED = 10;

  private final StackedHeader header;
  private final RecordProfile records;
  private final Merges merges;
  private final boolean divided;
  private final boolean broken;
  private final boolean full;

  /** {@code first} holds the table's first lines after its header. */
  SectionLabels(StackedHeader header, RecordProfile records, Merges merges, List<Line> first) {
    this.header = header;
    this.records = records;
    this.merges = merges;
    IntPredicate thin = at -> first.get(at).isLone() && records.isThin(first.get(at));
    int[] lone = IntStream.range(0, first.size()).filter(thin).toArray();
    // A total for the whole table may come before the first label.
    int latestStart = records.measures().length > 3 ? 2 : 0;
    divided = lone.length > 1 && lone[0] <= latestStart && lone.length * 2 <= first.size();
    long atBreaks = IntStream.of(lone).filter(at -> at == 0 || followsBreak(first, at)).count();
    broken = atBreaks == lone.length;
    boolean manyEmptyRecords = !divided && lone.length >= MANY && atBreaks * 3 < lone.length;
    full = !manyEmptyRecords && records.usual().length > (records.measures().length > 1 ? 1 : 3);
  }

  /** Marks a thin line as a section's label, if enough says that it is one. */
  void mark(List<Line> lines, int at) {
    Line line = lines.get(at);
    Line next =
        Items.find(Items.between(lines, at + 1, at + MAX_NESTED), it -> !records.isThin(it), line);
    boolean wide = line.isLone() && merges.isWide(line, 0) && !merges.isWide(next, 0);
    boolean texts = line.kind(0) == Kind.TEXT && next.kind(0) == Kind.TEXT;
    boolean margin = line.column(0) < records.stub() && records.isRare(line.column(0));
    boolean outdented =
        texts && line.indent() < next.indent() && (margin || next.has(line.column(0)));
    Evidence label = new Evidence();
    label.add(2, "it is styled as a heading", wide || records.standsOut(line, 0));
    label.add(2, "it ends with a colon", Phrase.COLON.isIn(line.text(0)));
    label.add(2, "it does not fit its column", records.isMisfit(line));
    label.add(2, "the rows below are indented", outdented);
    label.add(-2, "it has the form of the records' codes", line.isCodedLike(next));
    if (line.column(0) <= next.labelColumn()) {
      boolean opens = at > 0 ? followsBreak(lines, at) : records.measures().length > 3;
      label.add(2, "a total below has its name", isTotalled(lines, at));
      label.add(1, "it is in capitals", isCapitals(line.text(0)) && !isCapitals(next.label()));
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
    return records.isAfterGap(lines.get(at))
        || above.skip() != null
        || above.wording().isTotal()
        || records.lacksAllKeys(above);
  }

  private static boolean isTotalled(List<Line> lines, int at) {
    String subject = Wording.subject(lines.get(at).text(0));
    return lines.subList(at + 1, lines.size()).stream()
        .takeWhile(line -> !line.isLone())
        .filter(line -> !line.isPlain() && line.wording().isTotal())
        .anyMatch(line -> Wording.subject(line.label()).equals(subject));
  }

  private static boolean isCapitals(String text) {
    return text.chars().anyMatch(Character::isUpperCase)
        && text.chars().noneMatch(Character::isLowerCase);
  }
}
