package io.sheetberg.draft.columns;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.sheetberg.draft.groups.SheetGrouper;
import io.sheetberg.draft.survey.HeaderWording;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.survey.ValueProfile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** One header across a table's sheets, with every spelling that a contract takes for the same. */
public final class ObservedHeader {
  private static final String EDGE = "";

  private final String key;
  private final HeaderWording wording;
  private final Multiset<String> spellings = LinkedHashMultiset.create();
  private final BitSet sheets = new BitSet();
  private final NavigableMap<Integer, ValueProfile> bySheet = new TreeMap<>();
  private final ValueProfile values = new ValueProfile();
  private final Set<String> before = new HashSet<>();
  private final Set<String> after = new HashSet<>();
  private double places;
  private boolean isRepeated;
  private boolean hasSiblings;

  private ObservedHeader(ObservedTable.SampledColumn column) {
    this.key = column.key();
    this.wording = HeaderWording.of(column.header());
  }

  /** From left to right, by their mean place. */
  static List<ObservedHeader> of(List<ObservedTable> sheets) {
    Map<String, ObservedHeader> headers = new LinkedHashMap<>();
    for (int sheet = sheets.size() - 1; sheet >= 0; sheet--) {
      List<ObservedTable.SampledColumn> columns = sheets.get(sheet).columns();
      List<ObservedHeader> row = new ArrayList<>();
      for (int at = 0; at < columns.size(); at++) {
        ObservedTable.SampledColumn column = columns.get(at);
        ObservedHeader header =
            headers.computeIfAbsent(column.key(), key -> new ObservedHeader(column));
        header.add(sheet, column);
        header.places += at;
        header.before.add(at == 0 ? EDGE : columns.get(at - 1).key());
        header.after.add(at == columns.size() - 1 ? EDGE : columns.get(at + 1).key());
        row.add(header);
      }
      Multiset<List<String>> said = HashMultiset.create();
      row.forEach(header -> said.add(header.wording.words()));
      row.forEach(header -> header.hasSiblings |= said.count(header.wording.words()) > 1);
    }
    return headers.values().stream()
        .sorted(Comparator.comparingDouble(header -> header.places / header.spellings.size()))
        .toList();
  }

  String key() {
    return key;
  }

  HeaderWording wording() {
    return wording;
  }

  /** The commonest spelling; of equals, the latest. */
  public String text() {
    return Multisets.copyHighestCountFirst(spellings).iterator().next();
  }

  /**
   * Its numbers and months. The digit of "Officers1" marks a footnote, unless there is a second.
   */
  List<String> dateWords() {
    boolean isFootnoted =
        !hasSiblings && wording.dateWords().size() == 1 && text().matches(".*\\p{Ll}{3}\\d");
    return isFootnoted ? List.of() : wording.dateWords();
  }

  /** Whether it stands for a column without a header. */
  boolean isUnnamed() {
    return SheetGrouper.NO_HEADER.matcher(text()).matches();
  }

  Set<String> spellings() {
    return spellings.elementSet();
  }

  /** The places in the table's list of the sheets that have it. */
  public BitSet sheets() {
    return sheets;
  }

  /** Its values on each of {@link #sheets}. */
  public NavigableMap<Integer, ValueProfile> bySheet() {
    return bySheet;
  }

  public ValueProfile values() {
    return values;
  }

  /** The keys of the headers that have stood on its left; an empty one for the table's edge. */
  Set<String> before() {
    return before;
  }

  Set<String> after() {
    return after;
  }

  /** Whether some sheet has it twice, which a contract would take for one column. */
  boolean isRepeated() {
    return isRepeated;
  }

  /** Whether some sheet has its words under another year, month or number too. */
  boolean hasSiblings() {
    return hasSiblings;
  }

  private void add(int sheet, ObservedTable.SampledColumn column) {
    isRepeated |= sheets.get(sheet);
    sheets.set(sheet);
    spellings.add(column.header());
    bySheet.putIfAbsent(sheet, column.values());
    values.add(column.values());
  }
}
