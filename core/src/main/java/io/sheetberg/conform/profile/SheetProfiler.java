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
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Identifiers;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Profiles the columns of a sheet during one pass, and chooses how to read each. Tables with the
 * same headers share their profilers.
 */
public final class SheetProfiler {
  private static final Pattern NUMBERED_NOTE = Pattern.compile("\\W{0,4}[1-9¹²³]\\W{0,4}\\p{L}");

  private static final int YEARS_EARLIER_FOR_BIRTHS = 20;

  private final SheetContext context;
  private final Map<ColumnId, ColumnFormat> earlierFormats;
  private final Map<ColumnId, ColumnProfiler> profilers = new HashMap<>();
  private boolean hasFootnotes;

  /** {@code earlierFormats} is what an earlier pass over the whole sheet found. */
  public SheetProfiler(SheetContext context, Map<ColumnId, ColumnFormat> earlierFormats) {
    this.context = context;
    this.earlierFormats = earlierFormats;
  }

  public ColumnProfiler of(String table, ColumnInput input, MissingValues missing) {
    return profilers.computeIfAbsent(
        new ColumnId(table, input.name()),
        id -> {
          ColumnType type = input.rule().type();
          BusinessColumn.Origin origin = BusinessColumn.Origin.DECLARED;
          if (type == null) {
            type = context.types().typeOf(table, id.column());
            boolean isKnown = context.types().isKnown(table, id.column());
            origin = isKnown ? BusinessColumn.Origin.KNOWN : BusinessColumn.Origin.INFERRED;
          }
          CellClassifier classifier = new CellClassifier(missing, input.rule().strip());
          return new ColumnProfiler(id, input.label(), classifier, type, origin);
        });
  }

  /** How to read each column, by what has been counted so far. */
  public Function<ColumnProfiler, ColumnFormat> formatChooser() {
    ConventionVote<DecimalMark> sheet = sheetMarks();
    Brackets brackets = brackets();
    boolean hasDottedDates =
        profilers.values().stream().anyMatch(profiler -> profiler.dates().hasDots());
    return profiler ->
        earlierFormats.containsKey(profiler.id())
            ? earlierFormats.get(profiler.id())
            : chooseFormat(profiler, sheet, brackets, hasDottedDates);
  }

  /** Whether neither a value nor a locale says anything about the decimal mark. */
  public boolean isDecimalMarkUnknown() {
    return context.file().localMark() == null && !sheetMarks().hasEvidence();
  }

  public void countNote(String content) {
    hasFootnotes |= NUMBERED_NOTE.matcher(content).lookingAt();
  }

  private Brackets brackets() {
    if (profilers.values().stream().anyMatch(ColumnProfiler::hasBracketedAmount)) {
      return Brackets.NEGATIVES;
    }
    return hasFootnotes ? Brackets.FOOTNOTES : Brackets.UNKNOWN;
  }

  private ConventionVote<DecimalMark> sheetMarks() {
    ConventionVote<DecimalMark> sheet = new ConventionVote<>(DecimalMark.POINT, DecimalMark.COMMA);
    for (ColumnProfiler profiler : profilers.values()) {
      ColumnType type = profiler.marks().hasEvidence() ? profiler.type() : null;
      if (type != null && ColumnStatsCollector.isNumeric(type)) {
        sheet.add(profiler.marks());
      }
    }
    return sheet;
  }

  public Map<ColumnId, ColumnFormat> formats() {
    Function<ColumnProfiler, ColumnFormat> chooser = formatChooser();
    Map<ColumnId, ColumnFormat> formats = new HashMap<>();
    profilers.forEach((id, profiler) -> formats.put(id, chooser.apply(profiler)));
    return formats;
  }

  private ColumnFormat chooseFormat(
      ColumnProfiler profiler,
      ConventionVote<DecimalMark> sheet,
      Brackets brackets,
      boolean hasDottedDates) {
    DecimalMark mark = DecimalMark.settle(profiler.marks(), sheet, context.file().localMark());
    if (mark == null && !sheet.hasEvidence()) {
      mark = profiler.thousands().likelyMark(context.sheet(), profiler.label(), hasDottedDates);
    }
    return new ColumnFormat(
        profiler.type(),
        profiler.marks().result(mark),
        profiler.notation(brackets),
        profiler.dates().orders.result(usualOrder(profiler.dates())),
        referenceYear(profiler),
        profiler.dates().years(profiler.label(), context.file().config().locale()));
  }

  /** No locale writes the month first with dots, as in 03.04.2025. */
  private @Nullable DayOrder usualOrder(DateProfile dates) {
    DayOrder local = context.file().localOrder();
    boolean isDotted = dates.hasDots() && !dates.orders.hasEvidence();
    return local == null && isDotted ? DayOrder.DAY_FIRST : local;
  }

  /** The year whose nearest century a two-digit year takes. */
  private int referenceYear(ColumnProfiler profiler) {
    if (profiler.dates().hasShortYear() && Identifiers.isBirth(profiler.label())) {
      return context.usualYear() - YEARS_EARLIER_FOR_BIRTHS;
    }
    return profiler.dates().firstYear() != 0 ? profiler.dates().firstYear() : context.usualYear();
  }
}
