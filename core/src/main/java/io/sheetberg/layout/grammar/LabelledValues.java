package io.sheetberg.layout.grammar;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.sheetberg.layout.LabelledValue;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds labels with their values: around a table, and in a form, which has nothing else. */
public final class LabelledValues {
  private static final int MAX_LABEL = 60;
  private static final int MAX_FORM_LINES = 200;
  private static final Pattern IN_ONE_CELL = Pattern.compile("(\\p{L}[^:]{0,59}?)\\s*:\\s+(\\S.*)");

  private LabelledValues() {}

  public static List<LabelledValue> in(Line line) {
    List<LabelledValue> found = new ArrayList<>();
    for (int cell = 0; cell < line.size(); cell++) {
      String text = line.isText(cell) ? line.text(cell) : "";
      Matcher both = IN_ONE_CELL.matcher(text.contains(":") ? text : "");
      boolean valued = cell + 1 < line.size() && !line.text(cell + 1).endsWith(":");
      if (both.matches()) {
        Row value = new RowBuilder().text(line.column(cell), both.group(2)).build(line.number());
        found.add(new LabelledValue(both.group(1), value, 0));
      } else if (valued && !text.isEmpty() && text.length() <= MAX_LABEL) {
        found.add(new LabelledValue(text.replaceFirst("\\s*:$", ""), line.row, ++cell));
      }
    }
    return found;
  }

  /** The title that numbers the table, else the nearest. */
  public static @Nullable String caption(List<Line> titles) {
    List<String> texts = titles.stream().filter(Line::isLone).map(line -> line.text(0)).toList();
    List<String> numbered = Items.filter(texts, Phrase.TABLE_NUMBER::isIn);
    return texts.isEmpty() ? null : Items.last(numbered.isEmpty() ? texts : numbered);
  }

  /** A title as it reads: its cells, or its labels and values. */
  public static String asText(Line line) {
    List<LabelledValue> values = in(line);
    List<String> pairs = Lists.transform(values, value -> value.label() + ": " + value.text());
    return values.size() * 2 == line.size() ? String.join(", ", pairs) : line.joined();
  }

  /**
   * The fields of a whole sheet that is a form, or none. Unlike a table of two columns, it has
   * values of several kinds, or labels that are marked as such.
   */
  public static List<LabelledValue> ofForm(List<Line> lines) {
    List<Line> filled = lines.size() > MAX_FORM_LINES ? List.of() : Items.wide(lines);
    if (filled.size() < 2 || Items.any(filled, line -> line.size() != in(line).size() * 2)) {
      return List.of();
    }
    List<LabelledValue> fields = filled.stream().flatMap(line -> in(line).stream()).toList();
    Line first = filled.get(0);
    List<Line> later = filled.subList(1, filled.size());
    List<Kind> values = Lists.transform(later, line -> line.kind(line.size() - 1));
    int figures = Collections.frequency(values, Kind.FIGURE);
    int dates = Collections.frequency(values, Kind.DATE);
    int kinds = Items.count(Set.copyOf(values), kind -> kind != Kind.PLACEHOLDER);
    int rows = later.size();
    boolean mixed = Math.max(figures, dates) * 3 <= rows * 2 && (figures + dates) * 5 >= rows;
    boolean texts = Collections.frequency(values, Kind.TEXT) == rows;
    boolean parted = Items.all(filled, it -> it.size() == 2 || !it.has(it.column(1) + 1));
    int labels = Set.copyOf(Lists.transform(fields, LabelledValue::label)).size();
    int wide = Items.count(filled, line -> line.size() > 2 && !line.text(2).endsWith(":"));
    int coded = first.isCodedLike(later.get(0)) ? 0 : Items.count(later, later.get(0)::isCodedLike);
    int colons = Items.count(filled, line -> line.text(0).endsWith(":"));
    boolean bold = Items.all(filled, line -> line.style(0).bold() && !line.style(1).bold());
    boolean headed = first.style(1).bold() && !later.get(0).style(1).bold();
    int top = Iterables.indexOf(Lists.reverse(filled), line -> line.kind(1) != Kind.FIGURE);
    Line over = Lists.reverse(filled).get(Math.max(0, top));
    boolean apart = over.gap > 0 && (top > 3 || over.holdsText(Phrase.FIELD_NAME::isIn));
    boolean listed = top > 1 && (apart || Phrase.FIELD_NAME.isIn(over.text(1)));
    boolean total = Items.any(filled, line -> line.wording() == Wording.TOTAL);
    Evidence form = new Evidence();
    form.add(Evidence.NEVER, "a label comes twice", labels < fields.size());
    form.add(
        Evidence.NEVER, "it has wide rows", wide * 2 > filled.size() && !(parted && kinds > 1));
    form.add(-3, "its labels are codes of one form", coded * 2 > later.size());
    form.add(-3, "its first row is a header", headed || first.holdsText(Phrase.FIELD_NAME::isIn));
    form.add(-4, "it ends in a header over a column of figures", listed);
    form.add(-1, "it has a total", total && !mixed);
    form.add(3, "its labels end with a colon", colons * 3 > filled.size() * 2);
    form.add(2, "only its labels are bold", bold);
    form.add(1, "its values are no column of figures", mixed || texts);
    form.add(1, "its values are of several kinds", mixed && kinds > 1 && fields.size() > 3);
    form.add(1, "it has texts, figures and dates", kinds > 2);
    form.add(1, "it has a title", lines.get(0).isLone() && mixed && kinds > 1);
    form.add(1, "it starts with a value", !first.isText(1) && mixed && kinds > 1);
    return form.score() >= 3 ? fields : List.of();
  }
}
