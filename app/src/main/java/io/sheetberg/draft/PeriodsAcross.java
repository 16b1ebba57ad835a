package io.sheetberg.draft;

import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.survey.ObservedTable.SampledColumn;
import io.sheetberg.draft.survey.ValueProfile;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.draft.yaml.Proposal.Field;
import io.sheetberg.draft.yaml.SafeText;
import io.sheetberg.layout.TableHead;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.HeaderPeriods;
import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proposes to unpivot sheets that have a column for each period. As a wide table they would gain a
 * column with every file, and a sum would count each period once for every file that restates it.
 */
final class PeriodsAcross {

  /** Two years side by side are a comparison, which {@code RollingYears} keeps as two columns. */
  private static final int FEWEST_YEARS = 3;

  private static final String PERIOD_PATTERN = "(FY)?\\d{4}(-Q\\d|-\\d\\d){0,2}";

  private final List<ObservedTable> kept = new ArrayList<>();
  private final ValueProfile amounts = new ValueProfile();
  private final Set<Period.Kind> kinds = new HashSet<>();
  private final Set<String> wordings = new HashSet<>();
  private final Set<String> leftOut = new HashSet<>();
  private final Map<String, ObservedTable> statedBy = new HashMap<>();
  private final ContextProposer context;
  private int most;
  private @Nullable String obstacle;

  PeriodsAcross(List<ObservedTable> sheets, ContextProposer context, @Nullable DayOrder order) {
    this.context = context;
    sheets.forEach(sheet -> add(sheet, order));
  }

  /** Whether the sheets are to be unpivoted. */
  boolean isProposed() {
    return hasPeriods() && obstacle == null;
  }

  /** The sheets, with only the columns that every record repeats. */
  List<ObservedTable> keptColumns() {
    return kept;
  }

  /** Adds the unpivot to a contract for {@link #keptColumns}, or says why there is none. */
  Proposal addTo(Proposal proposal) {
    List<String> notes = new ArrayList<>(proposal.notes());
    if (!isProposed()) {
      if (hasPeriods()) {
        notes.add(
            Proposal.CHECK
                + "periods run across, but they are not unpivoted, because "
                + obstacle
                + ". A sum counts a period once for each sheet that states it.");
      }
      return proposal.withNotes(notes);
    }
    notes.add(
        "Each period's column is unpivoted, and the newest file that states a period counts.");
    if (!leftOut.isEmpty()) {
      notes.add(
          "These total or compare the periods, and give no records: "
              + SafeText.list(leftOut.stream().sorted().toList()));
    }
    Map<String, List<String>> settings = new LinkedHashMap<>(proposal.settings());
    settings.put(Proposal.UNPIVOT, proposal.fields().stream().map(Field::name).toList());
    settings.put("mode", List.of("overwrite_partitions"));
    settings.put(
        "partition_by",
        Stream.concat(Stream.of(Proposal.PERIOD), context.senderColumn().stream()).toList());
    List<Field> fields = new ArrayList<>(proposal.fields());
    fields.add(
        new Field(
            Proposal.PERIOD,
            "string",
            List.of(),
            false,
            Map.of("pattern", PERIOD_PATTERN),
            List.of()));
    // Whole amounts may well have cents in the next file.
    ColumnType type = amounts.tightestType();
    String name = ColumnType.LONG.equals(type) ? "decimal(18,2)" : Objects.toString(type, null);
    fields.add(
        new Field(
            Proposal.AMOUNT,
            name,
            List.of(),
            false,
            List.of(String.join(" | ", amounts.examples()))));
    return new Proposal(proposal.table(), notes, settings, fields);
  }

  private boolean hasPeriods() {
    boolean isPlain =
        wordings.equals(Set.of(""))
            && Collections.disjoint(kinds, Set.of(Period.Kind.YEAR, Period.Kind.FISCAL_YEAR));
    return most >= (isPlain ? 2 : FEWEST_YEARS) && amounts.kind() == ColumnType.Kind.DOUBLE;
  }

  private void add(ObservedTable sheet, @Nullable DayOrder order) {
    List<SampledColumn> columns = sheet.columns();
    HeaderPeriods across =
        HeaderPeriods.of(
            columns.stream().map(SampledColumn::header).toList(), sheet.period(), order);
    Set<Period> periods = Set.copyOf(across.periods().values());
    most = Math.max(most, periods.size());
    if (periods.isEmpty() || periods.size() < across.periods().size()) {
      obstacle = sheet.place() + " has no column, or several, for a period";
      return;
    }
    wordings.add(across.words());
    periods.forEach(period -> kinds.add(period.kind()));
    int first = Collections.min(across.periods().keySet());
    List<SampledColumn> labels = new ArrayList<>();
    for (int at = 0; at < columns.size(); at++) {
      SampledColumn column = columns.get(at);
      ColumnType.Kind kind = column.values().kind();
      if (across.periods().containsKey(at)) {
        amounts.add(column.values());
      } else if ((across.derived().contains(at) && (at > first || kind == ColumnType.Kind.DOUBLE))
          || addsUpOthers(sheet.head(), column.header())) {
        leftOut.add(SafeText.quoted(column.header()));
      } else if (at > first && kind == ColumnType.Kind.DOUBLE) {
        obstacle = SafeText.quoted(column.header()) + " would be repeated for every period";
      } else if (List.of(Proposal.PERIOD, Proposal.AMOUNT)
          .contains(Names.column(column.header()))) {
        obstacle = "there is a column " + SafeText.quoted(column.header()) + " already";
      } else {
        labels.add(column);
      }
    }
    ObservedTable narrow = sheet.withColumns(labels);
    if (labels.isEmpty() || kinds.size() > 1 || wordings.size() > 1) {
      obstacle = sheet.place() + " has no labels, or headers unlike those of the other sheets";
    }
    periods.forEach(period -> checkRestates(narrow, period));
    kept.add(narrow);
  }

  private static boolean addsUpOthers(TableHead head, String header) {
    return head.columns().stream()
        .filter(
            column -> Names.words(String.join(" ", column.levels())).equals(Names.words(header)))
        .anyMatch(column -> !head.addsUp(column).isEmpty());
  }

  /** The newest file may replace a period only if it is a later edition of the same report. */
  private void checkRestates(ObservedTable sheet, Period period) {
    ObservedTable earlier = statedBy.put(period + " " + context.sender(sheet), sheet);
    if (earlier == null) {
      return;
    }
    boolean isRevision =
        SourceName.of(earlier.file()).family().equals(SourceName.of(sheet.file()).family());
    boolean isLater =
        !Objects.equals(earlier.period(), sheet.period())
            && (earlier.derivedName().equals(sheet.derivedName()) || sharesLabels(earlier, sheet));
    if (earlier.file().equals(sheet.file()) || !(isRevision || isLater)) {
      obstacle = "%s and %s both state %s".formatted(earlier.place(), sheet.place(), period);
    }
  }

  private static boolean sharesLabels(ObservedTable first, ObservedTable second) {
    return first.columns().stream()
        .anyMatch(
            own ->
                second.columns().stream()
                    .anyMatch(other -> own.values().sharesTextsWith(other.values())));
  }
}
