package io.sheetberg.layout.grammar;

import io.sheetberg.layout.LabelledValue;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds labels with their values: around a table, and in a form, which has nothing else. */
public final class LabelledValues {
  private static final int MAX_LABEL = 60;
  private static final int MAX_FORM_LINES = 200;
  private static final Pattern IN_ONE_CELL = Pattern.compile("(\\p{L}[^:]{0,59}?)\\s*:\\s+(\\S.*)");

  private LabelledValues() {}

  public static List<LabelledValue> in(Line line) {
    List<LabelledValue> found = new ArrayList<>();
    for (int cell = 0; cell < line.size(); cell++) {
      String text = line.kind(cell) == Kind.TEXT ? line.text(cell) : "";
      Matcher both = IN_ONE_CELL.matcher(text);
      boolean valued = cell + 1 < line.size() && !line.text(cell + 1).endsWith(":");
      if (both.matches()) {
        Row value = new RowBuilder().text(line.column(cell), both.group(2)).build(line.number());
        found.add(new LabelledValue(both.group(1), value, 0));
      } else if (valued && !text.isEmpty() && text.length() <= MAX_LABEL) {
        found.add(new LabelledValue(label(text), line.row(), ++cell));
      }
    }
    return found;
  }

  /** A title as it reads: its cells, or its labels and values. */
  public static String asText(Line line) {
    List<LabelledValue> values = in(line);
    return values.size() * 2 == line.size()
        ? values.stream()
            .map(value -> value.label() + ": " + value.text())
            .collect(Collectors.joining(", "))
        : line.texts().collect(Collectors.joining(" "));
  }

  /**
   * The fields of a whole sheet that is a form, or none. Unlike a table of two columns, it has
   * values of several kinds, or labels that are marked as such.
   */
  public static List<LabelledValue> ofForm(List<Line> lines) {
    List<Line> filled = lines.stream().filter(line -> !line.isLone()).toList();
    if (lines.size() > MAX_FORM_LINES
        || filled.size() < 2
        || filled.stream().anyMatch(line -> line.size() != in(line).size() * 2)) {
      return List.of();
    }
    List<LabelledValue> fields = filled.stream().flatMap(line -> in(line).stream()).toList();
    List<Line> later = filled.subList(1, filled.size());
    long texts = count(later, line -> line.kind(1) == Kind.TEXT);
    long figures = count(later, line -> line.kind(1) == Kind.FIGURE);
    long dates = count(later, line -> line.kind(1) == Kind.DATE);
    int kinds = Long.signum(texts) + Long.signum(figures) + Long.signum(dates);
    boolean mixed =
        Math.max(figures, dates) * 3 <= later.size() * 2L && (figures + dates) * 5 >= later.size();
    Line first = filled.get(0);
    Evidence form = new Evidence();
    form.add(
        Evidence.NEVER,
        "a label comes twice",
        fields.stream().map(LabelledValue::label).distinct().count() < fields.size());
    form.add(
        Evidence.NEVER,
        "it is a table of wide rows",
        count(filled, line -> line.size() > 2 && !line.text(2).endsWith(":")) * 2 > filled.size());
    form.add(
        -3,
        "its labels are codes of one form",
        count(later, line -> line.isCodedLike(later.get(0))) * 2 > later.size()
            && !first.isCodedLike(later.get(0)));
    form.add(
        -3,
        "its first row is a header",
        first.holdsText(Phrase.FIELD_NAME::isIn)
            || (first.style(1).bold() && !later.get(0).style(1).bold()));
    form.add(
        -1, "it has a total", count(filled, line -> line.wording() == Wording.TOTAL) > 0 && !mixed);
    form.add(
        3,
        "its labels end with a colon",
        count(filled, line -> line.text(0).endsWith(":")) * 3 > filled.size() * 2L);
    form.add(
        2,
        "only its labels are bold",
        count(filled, line -> line.style(0).bold() && !line.style(1).bold()) == filled.size());
    form.add(1, "its values are no column of one kind", mixed || texts == later.size());
    form.add(1, "its values are of several kinds", mixed && kinds > 1 && later.size() > 2);
    form.add(1, "it has texts, figures and dates", kinds > 2);
    form.add(1, "it has a title", lines.get(0).isLone() && mixed && kinds > 1);
    form.add(1, "it starts with a value", first.kind(1) != Kind.TEXT && mixed && kinds > 1);
    return form.score() >= 3 ? fields : List.of();
  }

  private static String label(String text) {
    return text.replaceFirst("\\s*:$", "");
  }

  private static long count(List<Line> lines, Predicate<Line> test) {
    return lines.stream().filter(test).count();
  }
}
