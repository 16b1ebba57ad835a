package io.sheetberg.conform;

import io.sheetberg.conform.Notations.Brackets;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.DecimalMark;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The surveys of one pass over a sheet. Its tables with the same headers vote together. */
final class Surveys {
  private static final Pattern NUMBERED_NOTE = Pattern.compile("\\W{0,4}[1-9¹²³]\\W{0,4}\\p{L}");

  private final SheetContext context;
  private final Map<ColumnId, Reading> learnt;
  private final Map<ColumnId, Survey> surveys = new HashMap<>();
  private boolean hasFootnotes;

  /** {@code learnt} is what an earlier pass over the whole sheet found. */
  Surveys(SheetContext context, Map<ColumnId, Reading> learnt) {
    this.context = context;
    this.learnt = learnt;
  }

  Survey of(String table, Input input, MissingValues missing) {
    return surveys.computeIfAbsent(
        new ColumnId(table, input.name()),
        id -> {
          ColumnType type = input.rule().type();
          Column.Origin origin = Column.Origin.DECLARED;
          if (type == null) {
            type = context.types().typeOf(table, id.column());
            boolean isKnown = context.types().isKnown(table, id.column());
            origin = isKnown ? Column.Origin.KNOWN : Column.Origin.INFERRED;
          }
          CellReader reader = new CellReader(missing, input.rule().strip());
          return new Survey(id, input.label(), reader, type, origin);
        });
  }

  /** How to read each column, by what has been counted so far. */
  Function<Survey, Reading> judge() {
    Poll<DecimalMark> sheet = sheetMarks();
    Brackets brackets = brackets();
    return survey ->
        learnt.containsKey(survey.id()) ? learnt.get(survey.id()) : judge(survey, sheet, brackets);
  }

  /** Whether neither a value nor a locale says anything about the decimal mark. */
  boolean isMarkUnsaid() {
    return context.file().localMark() == null && !sheetMarks().hasEvidence();
  }

  void countNote(String content) {
    hasFootnotes |= NUMBERED_NOTE.matcher(content).lookingAt();
  }

  private Brackets brackets() {
    if (surveys.values().stream().anyMatch(Survey::hasBracketedAmount)) {
      return Brackets.NEGATIVES;
    }
    return hasFootnotes ? Brackets.FOOTNOTES : Brackets.UNKNOWN;
  }

  private Poll<DecimalMark> sheetMarks() {
    Poll<DecimalMark> sheet = new Poll<>(DecimalMark.POINT, DecimalMark.COMMA);
    for (Survey survey : surveys.values()) {
      ColumnType type = survey.marks().hasEvidence() ? survey.type() : null;
      if (type != null && Tally.isNumeric(type)) {
        sheet.add(survey.marks());
      }
    }
    return sheet;
  }

  Map<ColumnId, Reading> readings() {
    Function<Survey, Reading> judge = judge();
    Map<ColumnId, Reading> readings = new HashMap<>();
    surveys.forEach((id, survey) -> readings.put(id, judge.apply(survey)));
    return readings;
  }

  private Reading judge(Survey survey, Poll<DecimalMark> sheet, Brackets brackets) {
    // A column that mixes both marks is not settled by its neighbours.
    DecimalMark mark = survey.marks().hasEvidence() ? null : sheet.winner();
    if (mark == null) {
      mark = context.file().localMark();
    }
    if (mark == null && !sheet.hasEvidence()) {
      mark = survey.grouping().likelyMark(context.sheet());
    }
    return new Reading(
        survey.type(),
        survey.marks().verdict(mark),
        survey.notation(brackets),
        survey.orders().verdict(context.file().localOrder()),
        survey.firstYear() != 0 ? survey.firstYear() : context.usualYear());
  }
}
