package io.sheetberg.conform.profile;

import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.cells.CellClassifier;
import io.sheetberg.conform.cells.MissingValues;
import io.sheetberg.conform.convert.ColumnFormat;
import io.sheetberg.conform.profile.NotationCounter.Brackets;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.conform.vectors.ColumnStatsCollector;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DecimalMark;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The surveys of one pass over a sheet. Its tables with the same headers vote together. */
public final class SheetProfiler {
  private static final Pattern NUMBERED_NOTE = Pattern.compile("\\W{0,4}[1-9¹²³]\\W{0,4}\\p{L}");

  private final SheetContext context;
  private final Map<ColumnId, ColumnFormat> learnt;
  private final Map<ColumnId, ColumnProfiler> surveys = new HashMap<>();
  private boolean hasFootnotes;

  /** {@code learnt} is what an earlier pass over the whole sheet found. */
  public SheetProfiler(SheetContext context, Map<ColumnId, ColumnFormat> learnt) {
    this.context = context;
    this.learnt = learnt;
  }

  public ColumnProfiler of(String table, ColumnInput input, MissingValues missing) {
    return surveys.computeIfAbsent(
        new ColumnId(table, input.name()),
        id -> {
          ColumnType type = input.rule().type();
          BusinessColumn.Origin origin = BusinessColumn.Origin.DECLARED;
          if (type == null) {
            type = context.types().typeOf(table, id.column());
            boolean isKnown = context.types().isKnown(table, id.column());
            origin = isKnown ? BusinessColumn.Origin.KNOWN : BusinessColumn.Origin.INFERRED;
          }
          CellClassifier reader = new CellClassifier(missing, input.rule().strip());
          return new ColumnProfiler(id, input.label(), reader, type, origin);
        });
  }

  /** How to read each column, by what has been counted so far. */
  public Function<ColumnProfiler, ColumnFormat> judge() {
    ConventionVote<DecimalMark> sheet = sheetMarks();
    Brackets brackets = brackets();
    return survey ->
        learnt.containsKey(survey.id()) ? learnt.get(survey.id()) : judge(survey, sheet, brackets);
  }

  /** Whether neither a value nor a locale says anything about the decimal mark. */
  public boolean isMarkUnsaid() {
    return context.file().localMark() == null && !sheetMarks().hasEvidence();
  }

  public void countNote(String content) {
    hasFootnotes |= NUMBERED_NOTE.matcher(content).lookingAt();
  }

  private Brackets brackets() {
    if (surveys.values().stream().anyMatch(ColumnProfiler::hasBracketedAmount)) {
      return Brackets.NEGATIVES;
    }
    return hasFootnotes ? Brackets.FOOTNOTES : Brackets.UNKNOWN;
  }

  private ConventionVote<DecimalMark> sheetMarks() {
    ConventionVote<DecimalMark> sheet = new ConventionVote<>(DecimalMark.POINT, DecimalMark.COMMA);
    for (ColumnProfiler survey : surveys.values()) {
      ColumnType type = survey.marks().hasEvidence() ? survey.type() : null;
      if (type != null && ColumnStatsCollector.isNumeric(type)) {
        sheet.add(survey.marks());
      }
    }
    return sheet;
  }

  public Map<ColumnId, ColumnFormat> readings() {
    Function<ColumnProfiler, ColumnFormat> judge = judge();
    Map<ColumnId, ColumnFormat> readings = new HashMap<>();
    surveys.forEach((id, survey) -> readings.put(id, judge.apply(survey)));
    return readings;
  }

  private ColumnFormat judge(
      ColumnProfiler survey, ConventionVote<DecimalMark> sheet, Brackets brackets) {
    DecimalMark mark = DecimalMark.settle(survey.marks(), sheet, context.file().localMark());
    if (mark == null && !sheet.hasEvidence()) {
      mark = survey.grouping().likelyMark(context.sheet());
    }
    return new ColumnFormat(
        survey.type(),
        survey.marks().verdict(mark),
        survey.notation(brackets),
        survey.orders().verdict(context.file().localOrder()),
        survey.firstYear() != 0 ? survey.firstYear() : context.usualYear());
  }
}
