package io.sheetberg.values;

import static io.sheetberg.values.TextCursor.isDigit;

import com.google.common.base.Splitter;
import io.sheetberg.workbook.CellText;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRulesProvider;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the time of day and the offset that may follow a date. */
final class TimeText {
  static final int NONE = Integer.MIN_VALUE;

  private static final int MINUTE = 60_000;
  private static final int HOUR = 60 * MINUTE;
  private static final int MAX_OFFSET_HOURS = 18;
  private static final Vocabulary LEAD_INS = new Vocabulary(List.of("t at um a"));
  private static final Vocabulary O_CLOCK = new Vocabulary(List.of("uhr uur h hrs"));
  private static final Vocabulary UTC = new Vocabulary(List.of("z utc gmt"));

  /** The abbreviations that have one meaning, in half hours from UTC. IST and AST have several. */
  private static final Map<String, String> ZONES =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "HST=-20 AKST=-18 AKDT=-16 PST=-16 PDT=-14 MST=-14 MDT=-12 CDT=-10 EST=-10 EDT=-8"
                  + " BRT=-6 WET=0 WEST=2 BST=2 CET=2 MEZ=2 CEST=4 MESZ=4 EET=4 SAST=4 EEST=6 MSK=6"
                  + " AWST=16 HKT=16 SGT=16 JST=18 KST=18 ACST=19 AEST=20 ACDT=21 AEDT=22 NZST=24"
                  + " NZDT=26 WIB=14 WITA=16 WIT=18 PHT=16 MYT=16 ICT=14 PKT=10 EAT=6 CAT=4 WAT=2 TRT=6 ART=-6 ADT=-6 NDT=-5");

  private static final Map<String, String> US_REGIONS =
      Map.of(
          "ET",
          "America/New_York",
          "CT",
          "America/Chicago",
          "MT",
          "America/Denver",
          "PT",
          "America/Los_Angeles");

  /** What JavaScript and Java add to an offset, and what Go does with a space before it. */
  private static final Pattern RESTATED_ZONE =
      Pattern.compile(" \\([\\p{L} ]++\\)|\\[[\\w/+-]++]| [A-Z]{3,4}");

  private static final Pattern BARE_TIME =
      Pattern.compile("(?i)[ T]\\d\\d?:[\\d:.]++(?:.?[ap]m)?\\s*+$");
  private static final String US_CENTRAL = "-12";

  private TimeText() {}

  /** Milliseconds from midnight UTC of the date, which an offset may take outside that day. */
  static int read(TextCursor cursor) {
    // SAS writes 04MAR2025:10:30:00, and Db2 2025-03-04-10.30.00.
    if (!cursor.take(',') && !cursor.take(':') && cursor.peek(3) == '.') {
      cursor.take('-');
    }
    cursor.skipSpaces();
    cursor.take(LEAD_INS);
    cursor.skipSpaces();
    int length = cursor.digitsAhead();
    if (length < 1 || length > 2) {
      return NONE;
    }
    int hour = cursor.takeDigits(length);
    // Oracle writes 10.30.00, but 10.30 alone may be an amount.
    char mark = cursor.peek() == '.' && cursor.peek(3) == '.' ? '.' : ':';
    boolean hasMinutes = cursor.take(mark) || (isDigit(cursor.peek(1)) && cursor.take('h'));
    int withinHour = hasMinutes ? withinHour(cursor, mark) : 0;
    cursor.skipSpaces();
    cursor.take(O_CLOCK);
    int half = halfOfDay(cursor);
    boolean sound = half == NONE ? hasMinutes && hour < 24 : hour <= 12;
    int offset = zone(cursor, half != NONE);
    if (!sound || withinHour == NONE || offset == NONE) {
      return NONE;
    }
    return (half == NONE ? hour : hour % 12 + half) * HOUR + withinHour - offset;
  }

  private static int withinHour(TextCursor cursor, char mark) {
    int minutes = sixtieths(cursor);
    if (minutes == NONE || !cursor.take(mark)) {
      return minutes == NONE ? NONE : minutes * MINUTE;
    }
    int seconds = sixtieths(cursor);
    return seconds == NONE ? NONE : minutes * MINUTE + seconds * 1000 + fraction(cursor);
  }

  private static int sixtieths(TextCursor cursor) {
    boolean sound = isDigit(cursor.peek()) && cursor.peek() < '6' && isDigit(cursor.peek(1));
    return sound ? cursor.takeDigits(2) : NONE;
  }

  /** The fraction of a second, rounded to milliseconds. */
  private static int fraction(TextCursor cursor) {
    if (!isDigit(cursor.peek(1)) || !(cursor.take('.') || cursor.take(','))) {
      return 0;
    }
    int tenths = 0;
    for (int place = 0; place < 4; place++) {
      tenths = tenths * 10 + (isDigit(cursor.peek()) ? cursor.takeDigits(1) : 0);
    }
    cursor.at += cursor.digitsAhead();
    return (tenths + 5) / 10;
  }

  /** The hour at which AM or PM starts, or {@link #NONE} if neither is written. */
  private static int halfOfDay(TextCursor cursor) {
    int letter = cursor.peek() | 0x20;
    // Spanish writes "p. m.".
    int dot = cursor.peek(1) != '.' ? 0 : CellText.isSpace(cursor.peek(2)) ? 2 : 1;
    if ((letter != 'a' && letter != 'p') || (cursor.peek(1 + dot) | 0x20) != 'm') {
      return NONE;
    }
    cursor.at += 2 + dot;
    cursor.take('.');
    cursor.skipSpaces();
    return letter == 'a' ? 0 : 12;
  }

  /** CST is also China's time, which is not written with AM and PM. */
  private static int zone(TextCursor cursor, boolean hasHalfOfDay) {
    int end = cursor.wordEnd();
    String name = end - cursor.at < 3 ? "" : cursor.text.substring(cursor.at, end);
    String halfHours = name.equals("CST") && hasHalfOfDay ? US_CENTRAL : ZONES.get(name);
    if (halfHours == null) {
      int start = cursor.at;
      int offset = offset(cursor);
      skipRestatedZone(cursor, start);
      return offset;
    }
    cursor.at = end;
    return Integer.parseInt(halfHours) * (HOUR / 2);
  }

  /** Go follows an offset with the same again if the zone has no name. */
  private static void skipRestatedZone(TextCursor cursor, int offsetStart) {
    if (cursor.at > offsetStart && !cursor.atEnd()) {
      String offset = cursor.text.substring(offsetStart, cursor.at);
      String rest = cursor.text.substring(cursor.at);
      if (rest.equals(" " + offset) || RESTATED_ZONE.matcher(rest).matches()) {
        cursor.at = cursor.text.length();
      }
    }
  }

  /** Steps over a region that follows a bare time and ends the text, such as Europe/Paris or ET. */
  static @Nullable ZoneId region(TextCursor cursor) {
    String rest = cursor.text.substring(cursor.at).strip();
    String name = rest.equals("(UTC)") ? "Etc/UTC" : US_REGIONS.getOrDefault(rest, rest);
    if (name.indexOf('/') < 0
        || !BARE_TIME.matcher(cursor.text).region(0, cursor.at).find()
        || !ZoneRulesProvider.getAvailableZoneIds().contains(name)) {
      return null;
    }
    cursor.at = cursor.text.length();
    return ZoneId.of(name);
  }

  /** The moment at which a region's clocks show the given one. */
  static long inUtc(long millis, ZoneId region) {
    return Instant.ofEpochMilli(millis)
        .atZone(ZoneOffset.UTC)
        .withZoneSameLocal(region)
        .toInstant()
        .toEpochMilli();
  }

  private static int offset(TextCursor cursor) {
    boolean named = cursor.take(UTC) != Vocabulary.ABSENT;
    int sign = cursor.peek() == '+' ? 1 : -1;
    if (!isDigit(cursor.peek(1)) || !(cursor.take('+') || cursor.take('-'))) {
      return 0;
    }
    int length = cursor.digitsAhead();
    if (length != 2 && length != 4 && !(named && length == 1)) {
      return NONE;
    }
    int hours = cursor.takeDigits(Math.min(length, 2));
    int minutes = length == 4 || cursor.take(':') ? sixtieths(cursor) : 0;
    // "10:00-11:30" is a range of times. A real offset follows seconds, a space or a zone's name.
    boolean range = sign < 0 && length == 2 && followsBareMinutes(cursor.text, cursor.at);
    return hours > MAX_OFFSET_HOURS || minutes == NONE || range
        ? NONE
        : sign * (hours * HOUR + minutes * MINUTE);
  }

  private static boolean followsBareMinutes(String text, int end) {
    int minus = text.lastIndexOf('-', end - 1);
    int colon = text.lastIndexOf(':', minus);
    boolean iso = colon >= 3 && text.charAt(colon - 3) == 'T';
    return colon == minus - 3 && text.lastIndexOf(':', colon - 1) < 0 && !iso;
  }
}
