package io.sheetberg.sql;

import io.sheetberg.values.DateText;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Locales;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** A function whose optional locale settles a text that has two readings. */
public abstract class LocalizedFunction extends ScalarFunction {
  private static final long serialVersionUID = 1;

  record LocaleConventions(String tag, DecimalMark mark, @Nullable DayOrder order) {}

  // The locale is nearly always a literal, and looking it up is slow.
  private transient @Nullable LocaleConventions last;

  LocalizedFunction() {}

  /** An unknown locale fails the query, as it fails a configuration. */
  final @Nullable LocaleConventions conventions(@Nullable String tag) {
    if (tag != null && (last == null || !last.tag.equals(tag))) {
      Locale locale = Locales.parse(tag);
      last = new LocaleConventions(tag, DecimalMark.of(locale), DayOrder.of(locale));
    }
    return tag == null ? null : last;
  }

  /** The date just read, or null if it is ambiguous. */
  final @Nullable LocalDateTime settle(DateText date, @Nullable String tag) {
    LocaleConventions local = conventions(tag);
    DayOrder order = date.allows(DayOrder.DAY_FIRST) ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    if (date.isAmbiguous()) {
      order = local == null ? null : local.order;
    }
    return order == null
        ? null
        : LocalDateTime.ofInstant(
            Instant.ofEpochMilli(date.millis(order, DateText.USUAL_YEAR)), ZoneOffset.UTC);
  }
}
