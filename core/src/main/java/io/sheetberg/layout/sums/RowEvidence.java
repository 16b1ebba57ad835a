package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The clues to a total that a line gives by its looks, before any arithmetic, and the verdict. */
public final class RowEvidence {
  private static final int SORTED = 10;

  final RecordProfile records;
  final StackedHeader header;
  final Rounding rounding;

  /** The places among a line's figures of those that no header or title calls rates. */
  final int[] additive;

  private final List<String> titles;

  public RowEvidence(
      List<Line> titles, StackedHeader header, RecordProfile records, List<Line> sample) {
    this.records = records;
    this.header = header;
    this.titles = titles.stream().map(Line::label).toList();
    int[] columns = records.measures;
    rounding = new Rounding(columns, sample);
    boolean rates = Items.any(titles, title -> title.holdsText(Phrase.RATIO::isIn));
    additive =
        IntStream.range(0, rates ? 0 : columns.length)
            .filter(at -> records.isAmount(columns[at]) && !header.says(columns[at], Phrase.RATIO))
            .toArray();
  }

  /** A line with its clues. One that {@link RecordScreen} found plain has none. */
  Term weigh(Line line) {
    Term item = term(line);
    if (line.isPlain()) {
      return item;
    }
    Wording said = wording(line);
    boolean summary = said == Wording.SUMMARY || said == Wording.BALANCE;
    boolean summed = line.first(cell -> records.isSummed(line, cell)) >= 0;
    Evidence clues = item.clues;
    clues.add(Signal.LISTED, line.isListedAsTotal());
    clues.add(Signal.SUM_FORMULA, summed);
    clues.add(Signal.SAYS_TOTAL, said == Wording.TOTAL);
    clues.add(Signal.SAYS_TOTAL_OF, said == Wording.TOTAL_OF);
    clues.add(Signal.SAYS_STATISTIC, said == Wording.STATISTIC);
    clues.add(Signal.STARTS_TOTAL, said == Wording.OPENS_WITH_TOTAL);
    clues.add(Signal.SAYS_SUMMARY, summary);
    clues.add(Signal.NAMES_WHOLE, summary && namesAll(line));
    clues.add(Signal.NO_FIGURES, !summed && !line.hasFigure());
    if (item.has(Signal.NO_FIGURES)) {
      return item;
    }
    boolean nameless = glance(line, clues).has(Signal.NAMELESS);
    boolean bare = nameless && line.count(Kind.TEXT) + line.count(Kind.DATE) == 0;
    boolean overValues = line.column(0) == records.stub && records.isValued(records.stub);
    boolean word = overValues && line.isText(0) && line.text(0).matches("(?s)\\p{L}.*");
    boolean misplaced = nameless && line.columns(Kind.FIGURE).allMatch(records::isWordy);
    boolean detailed = records.descriptions.length > 1 || records.count(records::isWordy) > 1;
    clues.add(Signal.ONLY_FIGURES, bare && detailed);
    clues.add(2, "it has a number in a column of text", misplaced);
    clues.add(1, "it is a bold summary", summary && line.isBold() && item.has(Signal.STYLED));
    clues.add(3, "it has a label in a column of dates or numbers", word);
    clues.add(3, "that label names a statistic", overValues && Wording.isStatistic(line.text(0)));
    return item;
  }

  /** Adds the clues that every row is searched for, however large its sheet. */
  Evidence glance(Line line, Evidence clues) {
    int described = records.descriptions.length;
    int missing = line.lacks(records.descriptions);
    boolean unkeyed = described > 0 && (missing * 2 == described || !line.has(records.keys[0]));
    int last = line.size() - 1;
    boolean styled = records.standsOut(line, 0) || records.standsOut(line, last);
    clues.add(Signal.LISTED, line.isListedAsTotal());
    clues.add(Signal.NAMELESS, missing * 2 > described);
    clues.add(Signal.HALF_NAMED, unkeyed && missing * 2 <= described);
    return clues.add(Signal.STYLED, styled || records.isRuledOff(line, last));
  }

  /** A line's figures, without any clues. */
  Term term(Line line) {
    return new Term(line, figures(line));
  }

  /** Some terms folded into one, which may absorb more. */
  Term run(List<Term> terms) {
    Term run = new Term(null, Term.blank(records.measures.length), new Evidence());
    terms.forEach(run::absorb);
    return run;
  }

  /** A line's figures in the columns of numbers, NaN where it has none. */
  double[] figures(Line line) {
    double[] plain = line.plainFigures;
    return plain != null
        ? plain
        : IntStream.of(records.measures).mapToDouble(line::figureIn).toArray();
  }

  /** Whether some clues suffice, once the objections are added to them. */
  boolean isTotal(Line line, Evidence clues) {
    if (clues.score() < Signal.ENOUGH) {
      return false;
    }
    boolean proven =
        Stream.of(Signal.HABIT, Signal.SUM_FORMULA, Signal.WORDED_ALIKE).anyMatch(clues::has)
            || (clues.has(Signal.COVERS_ALL) && clues.has(Signal.ADDS_UP));
    clues.add(Signal.FULLY_DESCRIBED, !proven && isFullyDescribed(line));
    return clues.score() >= Signal.ENOUGH && line.mayBeSkipped();
  }

  /** A line as the total of some terms, on one proof; or nothing, if there is an objection. */
  Stream<Term> proven(Term item, List<Term> covered, String proof) {
    Evidence clues = new Evidence().add(Signal.ENOUGH, proof, true);
    return isTotal(item.line(), clues) ? Stream.of(item.over(covered, clues)) : Stream.empty();
  }

  /** Whether a title is about a line's label, as "Rents in England" is about "England". */
  boolean isNamedInTitle(Line line) {
    boolean named = records.descriptions.length <= 2 && !line.saysTotal();
    return named && Items.any(titles, title -> Wording.isAbout(title, line.label()));
  }

  /** Whether a label is "All regions" in a table that is headed or titled by region. */
  private boolean namesAll(Line line) {
    Predicate<String> names = text -> Wording.isAllOf(line.label(), text);
    return Items.any(titles, names) || Items.any(header.levels(line.labelColumn()), names);
  }

  /** Whether the first label is a country out of order, and the rest are sorted and none. */
  static boolean isCountryBefore(List<String> labels) {
    Comparator<String> order = String.CASE_INSENSITIVE_ORDER;
    IntPredicate falls = at -> order.compare(labels.get(at - 1), labels.get(at)) >= 0;
    return labels.size() > SORTED
        && IntStream.range(2, labels.size()).filter(falls).count() * 5 < labels.size()
        && Items.any(labels.subList(1, SORTED), label -> order.compare(labels.get(0), label) > 0)
        && Wording.isCountry(labels.get(0))
        && Items.count(labels, Wording::isCountry) * 5 < labels.size();
  }

  /** Whether a line has the many details of a ledger's entry, which a total has no use for. */
  private boolean isFullyDescribed(Line line) {
    int[] columns = records.descriptions;
    // A dash in place of a code or a name tells nothing.
    IntPredicate tells = at -> line.has(at) && line.kind(line.row.indexOf(at)) != Kind.PLACEHOLDER;
    long told = IntStream.of(columns).filter(tells).count();
    boolean dated = IntStream.of(columns).filter(line::has).anyMatch(records::isDated);
    boolean total = records.wording(line, 0).compareTo(Wording.TOTAL_OF) >= 0;
    return !total && told >= Math.max(dated ? 2 : 3, 0.75 * columns.length);
  }

  /** A later cell counts only if it says total: "Percent" or "Net pay" there is a description. */
  private Wording wording(Line line) {
    Wording most = Wording.NONE;
    int label = line.labelCell();
    for (int cell = 0; cell < line.size(); cell++) {
      Wording wording = records.wording(line, cell);
      boolean counts = wording.isTotal() || cell == label || records.isValued(line.column(cell));
      most = counts && wording.compareTo(most) > 0 ? wording : most;
    }
    return most;
  }
}
