package io.sheetberg.values;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A name without the marks that make a file a revision of another, such as {@code v2}.
 *
 * @param rank higher for a later revision; 0 for no mark
 */
record RevisionMarks(String rest, boolean marked, long rank) {
  private static final String START = "(?:(?<!\\p{L})|(?-i:(?<=\\p{Ll})(?=\\p{Lu})))";
  private static final String END = "(?:(?!\\p{L})|(?-i:(?<=\\p{Ll})(?=\\p{Lu})))";
  private static final String COUNT = "(?:[-_ ]?(?<count>\\d)(?![\\d\\p{L}]|[-_. ]\\d))?";
  // "New", "fixed" and "copy" are marks only at the end: "Fixed assets" is no revision.
  private static final String LAST = "(?=[^\\p{L}\\d]*(?:\\d[^\\p{L}\\d]*)?$)";
  private static final Pattern MARK =
      Pattern.compile(
          String.join(
              "|",
              START
                  + "(?:v|(?:version|ver)[-_ .]?|rev[-_ .]?(?=\\d(?!\\d)))"
                  + "(?<major>\\d{1,3})(?:\\.(?<minor>\\d\\d?))?(?!\\d)"
                  + END,
              "\\((?<copy>\\d\\d?)\\)",
              "^(?:copy|kopie|copie|copia)[-_ ](?:\\(\\d\\d?\\)[-_ ])?(?:of|von|van|de|di)[-_ ]",
              START
                  + "(?:(?<later>final|revised|revision|corrected|amended|updated|resubmitted"
                  + "|resubmission|resent|reissued|korrigiert"
                  + "|(?<=.)(?:new|latest|fixed|update|correction|resend|edited)"
                  + LAST
                  + ")"
                  + "|(?<earlier>draft|provisional|preliminary|(?<=.)(?:old|backup)"
                  + LAST
                  + ")"
                  + "|(?<=.)(?:copy|kopie|copie|copia)"
                  + LAST
                  + ")"
                  + END
                  + COUNT),
          Pattern.CASE_INSENSITIVE);
  private static final long STAGE = 10_000_000_000L;
  private static final long MAJOR = 1_000_000;
  private static final long MINOR = 10_000;
  private static final int MAX_MARKS = 8;

  static RevisionMarks of(String name) {
    String rest = name;
    long rank = 0;
    int marks = 0;
    // Taking one mark off can leave another at an end, as in "Sales - Copy - Copy".
    for (Matcher mark = MARK.matcher(rest); marks < MAX_MARKS && mark.find(); mark.reset(rest)) {
      rank += rank(mark);
      marks++;
      rest = (rest.substring(0, mark.start()) + " " + rest.substring(mark.end())).strip();
    }
    return new RevisionMarks(rest, marks > 0, rank);
  }

  /** Whether a mark is a word such as "draft" or "final", not a number or a copy. */
  boolean isStage() {
    return Math.abs(rank) > STAGE / 2;
  }

  private static long rank(Matcher mark) {
    long stage = mark.group("later") != null ? 1 : mark.group("earlier") != null ? -1 : 0;
    return stage * STAGE
        + number(mark, "major") * MAJOR
        + number(mark, "minor") * MINOR
        + number(mark, "copy")
        + number(mark, "count")
        + 1;
  }

  private static int number(Matcher mark, String group) {
    String digits = mark.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
