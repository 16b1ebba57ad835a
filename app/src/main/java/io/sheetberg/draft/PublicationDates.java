package io.sheetberg.draft;

import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.draft.yaml.SafeText;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import io.sheetberg.values.TitlePeriod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds feeds whose files are named after the day on which they were published or exported. */
final class PublicationDates {

  private static final int MOST_MONTHS_LATER = 6;

  private final List<ObservedTable> byTitle = new ArrayList<>();
  private final List<String> conflicts = new ArrayList<>();
  private final List<ObservedTable> byName;
  private boolean areAllLater = true;
  private boolean hasIrregularNames;

  PublicationDates(List<ObservedTable> sheets, @Nullable DayOrder order) {
    this.byName = sheets;
    for (ObservedTable sheet : sheets) {
      Period named = sheet.period();
      hasIrregularNames |=
          !Objects.equals(named, SourceName.of(sheet.file()).period(sheet.sheet(), null, null));
      TitlePeriod title = TitlePeriod.of(sheet.head().titles(), named, null, order);
      if (named == null || title == null || !title.contradicts(named)) {
        byTitle.add(sheet);
        continue;
      }
      byTitle.add(sheet.withPeriod(title.period()));
      conflicts.add("%s (%s by name, %s by title)".formatted(sheet.place(), named, title.period()));
      areAllLater &=
          named.kind() == Period.Kind.DAY
              && named.end().isAfter(title.period().end())
              && named.end().isBefore(title.period().end().plusMonths(MOST_MONTHS_LATER));
    }
  }

  /** The sheets, with the periods that they have under the proposal. */
  List<ObservedTable> sheets() {
    return prefersTitles() ? byTitle : byName;
  }

  Proposal addTo(Proposal proposal) {
    List<String> notes = new ArrayList<>(proposal.notes());
    Map<String, List<String>> settings = new LinkedHashMap<>(proposal.settings());
    if (prefersTitles()) {
      settings.put("period_from", List.of("title"));
      notes.add(
          "The titles give the periods. The dates in some names differ, and look like those of publication.");
    } else if (!conflicts.isEmpty()) {
      notes.add(
          Proposal.CHECK
              + "which period is right, `period_from: name` or `title`? They differ in "
              + SafeText.list(conflicts));
    }
    return new Proposal(proposal.table(), notes, settings, proposal.fields());
  }

  /**
   * Names are distrusted if they are days soon after the period, or if other files' names lack the
   * period. But a title that was not updated repeats another file's period.
   */
  private boolean prefersTitles() {
    return !conflicts.isEmpty()
        && ((areAllLater && periods(byTitle) >= periods(byName))
            || (hasIrregularNames && periods(byTitle) == byTitle.size()));
  }

  private static long periods(List<ObservedTable> sheets) {
    return sheets.stream().map(ObservedTable::period).distinct().count();
  }
}
