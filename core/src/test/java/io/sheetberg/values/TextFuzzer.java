package io.sheetberg.values;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** No text makes a reader throw, and what a reader says of a text agrees with itself. */
public final class TextFuzzer {
  private static final DatePattern PATTERN = DatePattern.of("dd/MM/yy[ HH:mm[XXX]]", null);

  private TextFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    numbers(text);
    dates(text);
    verify(!(Placeholders.isMissing(text) && BooleanText.parse(text) != null), text);
    verify(!(Placeholders.isMissing(text) && Placeholders.isUndecided(text)), text);
    names(text);
  }

  private static void numbers(String text) {
    NumberText number = new NumberText();
    if (!number.read(text)) {
      return;
    }
    verify(number.allows(DecimalMark.POINT) || number.allows(DecimalMark.COMMA), text);
    for (DecimalMark mark : DecimalMark.values()) {
      if (number.allows(mark)) {
        BigDecimal exact = number.toDecimal(mark);
        verify(number.toDouble(mark) == Double.parseDouble(exact.toString()), text);
        verify(Double.isFinite(number.toDouble(mark)), text);
        long cents = number.unscaled(mark, 2);
        verify(
            cents == NumberText.INEXACT || BigDecimal.valueOf(cents, 2).compareTo(exact) == 0,
            text);
      }
    }
  }

  private static void dates(String text) {
    DateText date = new DateText();
    PATTERN.millis(text, DateText.USUAL_YEAR);
    if (date.readExpected(text) || date.find(text)) {
      verify(date.allows(DayOrder.DAY_FIRST) || date.allows(DayOrder.MONTH_FIRST), text);
      for (DayOrder order : DayOrder.values()) {
        verify(
            date.allows(order) == (date.millis(order, DateText.USUAL_YEAR) != DateText.NONE), text);
      }
    }
  }

  private static void names(String text) {
    String sheet = text.substring(text.lastIndexOf(':') + 1);
    SourceName source = SourceName.of(text, List.of(sheet));
    String table = source.table(sheet);
    verify(Names.isValid(table) && !Names.isReservedTable(table), text);
    verify(Names.isValid(Names.column(text)) && Names.doc(text).length() <= 255, text);
    Period period = source.period(sheet, null, Locale.UK);
    verify(period == null || period.equals(Period.parse(period.toString())), text);
    Identifiers.isHeader(text);
  }
}
