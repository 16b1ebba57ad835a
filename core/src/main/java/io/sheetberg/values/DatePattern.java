package io.sheetberg.values;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.OFFSET_SECONDS;

import io.sheetberg.workbook.Days;
import java.text.Format;
import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column's {@code format}, in {@link DateTimeFormatter} letters. Threads may share it. */
public final class DatePattern {
  private static final ZonedDateTime SAMPLE =
      ZonedDateTime.of(2025, 11, 23, 16, 45, 30, 0, ZoneId.of("UTC"));

  private final Format format;
  private final boolean shortYear;

  private DatePattern(Format format, boolean shortYear) {
    this.format = format;
    this.shortYear = shortYear;
  }

  /**
   * Compiles a pattern. One without a day gives the first of the month.
   *
   * @param locale the language of month names; English if null
   * @throws IllegalArgumentException if the pattern is malformed or cannot give a date
   */
  public static DatePattern of(String pattern, @Nullable Locale locale) {
    String letters = pattern.replaceAll("'[^']*'", "");
    if (isUnfit(letters)) {
      throw noDate();
    }
    // Lenient parsing takes "3/4/2025" for dd/MM/yyyy; strict resolving still refuses 30 February.
    DateTimeFormatterBuilder builder =
        new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient().appendPattern(pattern);
    builder.parseDefaulting(ChronoField.ERA, 1);
    if (!letters.matches(".*[dD].*")) {
      builder.parseDefaulting(DAY_OF_MONTH, 1);
      if (!letters.matches(".*[MLm].*")) {
        builder.parseDefaulting(MONTH_OF_YEAR, 1);
      }
    }
    DateTimeFormatter formatter =
        builder
            .toFormatter(locale == null ? Locale.ENGLISH : locale)
            .withResolverStyle(ResolverStyle.STRICT);
    DatePattern compiled = new DatePattern(formatter.toFormat(), !letters.matches(".*[yu]{3}.*"));
    if (compiled.millis(formatter.format(SAMPLE), DateText.USUAL_YEAR) == DateText.NONE) {
      throw noDate();
    }
    return compiled;
  }

  /** Padding, {@code p}, is among these because the JDK cannot even compile all its uses. */
  private static boolean isUnfit(String letters) {
    boolean halfDayLost = letters.contains("h") && !letters.contains("a");
    boolean minutesForMonth = letters.contains("m") && !letters.matches(".*[HhKk].*");
    return halfDayLost
        || minutesForMonth
        || letters.matches("(?s).*(D.*M|M.*D|p|([a-zA-Z])\\2{9}).*");
  }

  private static IllegalArgumentException noDate() {
    return new IllegalArgumentException(
        "it does not give a date: write yyyy for the year, MM for the month, dd for the day and"
            + " HH:mm for the time");
  }

  /** Milliseconds from 1970, in UTC if the text has an offset; or {@link DateText#NONE}. */
  public long millis(String text, int referenceYear) {
    String stripped = text.strip();
    ParsePosition position = new ParsePosition(0);
    TemporalAccessor parsed = (TemporalAccessor) format.parseObject(stripped, position);
    LocalDate date = parsed == null ? null : parsed.query(TemporalQueries.localDate());
    if (parsed == null || date == null || position.getIndex() < stripped.length()) {
      return DateText.NONE;
    }
    int year = date.getYear();
    String fourDigits = Integer.toString(year);
    if (year < 100 || (shortYear && year / 100 == 20 && !stripped.contains(fourDigits))) {
      year = DateText.nearestYear(year % 100, referenceYear);
    }
    if (year < 1000
        || year > 9999
        || !Days.exists(year, date.getMonthValue(), date.getDayOfMonth())) {
      return DateText.NONE;
    }
    LocalTime time =
        Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
    ZoneId zone =
        parsed.isSupported(OFFSET_SECONDS)
            ? ZoneOffset.ofTotalSeconds(parsed.get(OFFSET_SECONDS))
            : Objects.requireNonNullElse(parsed.query(TemporalQueries.zoneId()), ZoneOffset.UTC);
    return ZonedDateTime.of(date.withYear(year), time, zone)
        .plusNanos(500_000)
        .toInstant()
        .toEpochMilli();
  }
}
