package io.sheetberg.values;

import io.sheetberg.values.PeriodName.Conventions;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cells that date a record without being dates: {@code Jan-25}, {@code 20250131}, {@code P03}. */
public final class PeriodLabels {
  /** The year of a label that names none, such as {@code March}. No real record is of that year. */
  public static final Period NO_YEAR = Period.year(1000);

  private static final Pattern COLUMN =
      Pattern.compile(
          "(?:[a-z]+_)?(?:month|period|quarter|week|date|mois|mes|mese|periodo|fecha|miesiac|semaine"
              + "|semana|trimestre|[a-z]*(?:monat|periode|datum|woche|quartal|maand|manad))(?:_(?:no|number|name|ending|end|key))?|yearmonth|yyyymm(?:dd)?");
  private static final Pattern NUMBERED =
      Pattern.compile("(?i)(?:period|month|week|wk|[pmw])?[ -]?([0-5]?\\d)");
  private static final Conventions CONVENTIONS = new Conventions(Period.Kind.MONTH, null, true);

  private PeriodLabels() {}

  /** Whether a column's name says that it holds such labels. */
  public static boolean areIn(String column) {
    return COLUMN.matcher(column).matches();
  }

  /** A day that stands for the label and keeps its order; null for a year, or for other text. */
  public static @Nullable LocalDate day(String label) {
    Matcher numbered = NUMBERED.matcher(label);
    if (numbered.matches()) {
      return NO_YEAR.start().plusDays(Integer.parseInt(numbered.group(1)));
    }
    PeriodName name = PeriodName.of(label.replace('/', '-'));
    boolean needsYear = name.found().stream().allMatch(each -> each.mention().needsYear());
    Period period = name.period(needsYear ? NO_YEAR : null, CONVENTIONS);
    return period == null
            || period.kind().compareTo(Period.Kind.QUARTER) > 0
            || !Names.words(name.rest()).isEmpty()
        ? null
        : period.start();
  }
}
