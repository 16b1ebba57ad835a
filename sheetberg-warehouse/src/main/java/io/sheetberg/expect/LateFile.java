package io.sheetberg.expect;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A file that a contract's {@code expect} says should have come.
 *
 * @param column the contract's {@code for_each}
 * @param sender that column's value; null if the table has one sender, or none is known yet
 */
public record LateFile(
    String table, @Nullable String column, @Nullable String sender, String period, Instant dueAt) {

  /** What precedes this in a message tells which file is late, whatever {@code within} was. */
  static final String DUE = " It was due by ";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  public String message() {
    return missing() + DUE + TIME.format(dueAt.minusSeconds(1)) + ".";
  }

  String missing() {
    String from = sender == null ? "" : " from " + column + " " + sender;
    return table + " has no file" + from + " for " + period + ".";
  }

  Event event() {
    return CautionKind.FILE_LATE.event(table, column, message());
  }
}
