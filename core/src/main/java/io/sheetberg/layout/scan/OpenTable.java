package io.sheetberg.layout.scan;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TableHead.Column;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.grammar.BodyRoles;
import io.sheetberg.layout.grammar.LabelledValues;
import io.sheetberg.layout.sums.ColumnSums;
import io.sheetberg.layout.sums.LateFindings;
import io.sheetberg.layout.sums.RowEvidence;
import io.sheetberg.layout.sums.TotalFinder;
import io.sheetberg.layout.words.Phrase;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table, from its titles to its notes. It gives each line a role as the lines arrive. */
final class OpenTable {
  final int firstRow;
  final StackedHeader header;
  final RecordProfile records;
  final MergeFill fill;
  final TotalFinder totals;

  /** The lines that are held, settled or not. */
  final List<Line> lines = new ArrayList<>();

  /** Whether the table has outgrown a window, so that {@link #lines} lacks its first. */
  boolean streamed;

  private final List<Line> titles;
  private final LateFindings late;
  private final RowEvidence evidence;
  private final BodyRoles roles;
  private final int lastColumn;
  private int settled;
  private @Nullable TableHead head;

  /** {@code sample} holds the first lines after the header; they are still to be added. */
  OpenTable(List<Line> titles, StackedHeader header, List<Line> sample, LateFindings late) {
    this.titles = titles;
    this.late = late;
    this.header = header;
    lines.addAll(titles);
    lines.addAll(header.lines);
    lines.sort(Comparator.comparingInt(Line::number));
    titles.forEach(line -> line.skip(SkipKind.TITLE, "it stands above the table"));
    header.lines.forEach(line -> line.header = true);
    firstRow = (lines.isEmpty() ? sample : lines).get(0).number();
    List<Line> first = RecordProfile.sample(sample);
    lastColumn = lastColumn(header, first);
    boolean strays = Items.any(first, line -> line.lastColumn() > lastColumn);
    List<Line> inside = strays ? Items.slice(first, 1, lastColumn) : first;
    records = new RecordProfile(Items.filter(inside, line -> !header.isRepeatedBy(line)));
    evidence = new RowEvidence(titles, header, records, first);
    roles = new BodyRoles(titles, header, records, sample);
    fill = new MergeFill(records::isUsed);
    totals = new TotalFinder(evidence, late);
  }

  /** The last column that can be the table's: a blank column sets stray cells apart. */
  private static int lastColumn(StackedHeader header, List<Line> sample) {
    int widest = sample.stream().mapToInt(Line::lastColumn).max().orElse(0);
    int last = header.columns.isEmpty() ? widest : header.columns.last();
    RecordProfile profile = new RecordProfile(widest > last ? sample : List.of());
    for (int column = last + 1; column <= widest; column++) {
      boolean joins = profile.isUsual(column) || (profile.isUsed(column) && column == last + 1);
      last = joins ? column : last;
    }
    return last + 1;
  }

  /** Takes screened lines, and settles those up to the row {@code horizon}, or to the end. */
  void add(List<Line> next, int horizon) {
    List<Line> own = take(next);
    roles.mark(own, horizon == TotalFinder.END);
    nameFirstBlock(own);
    own.forEach(fill::fill);
    totals.add(own, horizon);
    int open = Iterables.indexOf(lines, line -> !totals.isSettled(line, horizon));
    settled = open < 0 ? lines.size() : open;
  }

  /** Where the header comes again under a section's label, the title over the first is one too. */
  private void nameFirstBlock(List<Line> own) {
    int first = streamed ? -1 : Iterables.indexOf(own, line -> line.opens != null);
    if (first > 0 && Items.get(own, first + 1, own.get(first)).skip == SkipKind.REPEATED_HEADER) {
      Line label = own.get(first);
      Predicate<Line> alike = it -> it.indent() == label.indent() && it.isBold() == label.isBold();
      Line title = Iterables.getLast(Items.filter(titles, alike.and(Line::isLone)), null);
      if (title != null && !title.opensWith(Phrase.PROSE)) {
        title.open(title.text(0), label.number() - 1);
      }
    }
  }

  private List<Line> take(List<Line> next) {
    List<Line> own = new ArrayList<>(next.size());
    for (Line line : next) {
      // A line that runs on past the known columns, with no blank one between, has a new column.
      int last = line.lastColumn();
      if (last <= lastColumn || IntStream.rangeClosed(lastColumn, last).allMatch(line::has)) {
        own.add(line);
        lines.add(line);
      } else {
        List<Line> inside = Items.slice(List.of(line), 1, lastColumn);
        inside.forEach(totals::screen);
        own.addAll(inside);
        lines.addAll(inside);
        lines.addAll(Items.slice(List.of(line), lastColumn + 1, last));
        Items.last(lines).skip(SkipKind.NOTE, "it stands beside the table");
      }
    }
    return own;
  }

  /** The head, as the lines that are held show it when it is first asked for. */
  TableHead head(int index, List<Line> preamble) {
    if (head != null) {
      return head;
    }
    BitSet used = (BitSet) late.shape(firstRow).columns().clone();
    int levels = Math.max(0, late.shape(firstRow).depths().length() - 1);
    OpenSections sections = new OpenSections();
    for (Line line : lines) {
      int depth = sections.after(line).size();
      if (line.isRecord() && line.row.fault() == null) {
        levels = Math.max(levels, depth);
        line.columns().forEach(used::set);
      }
    }
    Items.filter(header.columns, at -> header.namesOwnColumn(at, used)).forEach(used::set);
    List<Integer> all = used.isEmpty() ? List.of(1) : used.stream().boxed().toList();
    ColumnSums sums = new ColumnSums(evidence, lines);
    List<Integer> rows = header.lines.stream().map(Line::number).toList();
    List<Column> columns = all.stream().map(at -> new Column(at, header.levels(at))).toList();
    Stream<Line> above = Stream.concat(preamble.stream(), titles.stream());
    List<String> texts = above.map(LabelledValues::asText).toList();

    String caption = LabelledValues.caption(titles);
    Supplier<Map<Integer, List<Integer>>> across = Suppliers.memoize(() -> sums.among(all));
    head = new TableHead(index, rows, columns, caption, texts, levels, List.of(), across);
    return head;
  }

  /** The lines whose roles are known, and that have not been dropped. */
  List<Line> settled() {
    return lines.subList(0, settled);
  }

  void dropSettled() {
    streamed = true;
    if (settled > 0) {
      totals.fold(lines.get(settled - 1).number());
      settled().clear();
      settled = 0;
    }
  }
}
