package io.sheetberg.feed;

import java.util.List;

/**
 * How the records of two sheets of a feed are related.
 *
 * @param dateColumn under {@link Kind#OVERLAP}, the column that the days refer to; else empty
 * @param ownRepeats the days whose records count in the other sheet; likewise {@code otherRepeats}
 */
public record SheetRelation(
    Kind kind,
    SheetRecords own,
    SheetRecords other,
    String dateColumn,
    List<Integer> ownRepeats,
    List<Integer> otherRepeats) {

  /** From the closest to the loosest. */
  public enum Kind {
    /** Just the same records. */
    IDENTICAL,
    /** The same records on all the dates that both cover, and one has further dates. */
    OVERLAP,
    /** An overlap that reaches back years: a history, or a snapshot that nothing has left yet. */
    LONG_OVERLAP,
    /** A window of dates that has grown or moved, in which some records have changed. */
    CHANGED,
    /** Snapshots of different periods: records of any age leave or change. */
    SNAPSHOT,
    /** Mostly the same records, in any other way. */
    REPEAT,
    /** The same records on some dates, if ambiguous ones are read in one of the two orders. */
    AMBIGUOUS
  }

  static SheetRelation of(Kind kind, SheetRecords own, SheetRecords other) {
    return new SheetRelation(kind, own, other, "", List.of(), List.of());
  }

  public boolean isOwnLater() {
    return SheetRecords.OLDEST_FIRST.compare(own, other) > 0;
  }

  /** The same relation, as the other sheet sees it. */
  SheetRelation reversed() {
    return new SheetRelation(kind, other, own, dateColumn, otherRepeats, ownRepeats);
  }

  /** This relation, found on some columns, as one between the whole sheets. */
  SheetRelation between(Kind changed, SheetRecords wholeOwn, SheetRecords wholeOther) {
    return new SheetRelation(changed, wholeOwn, wholeOther, dateColumn, ownRepeats, otherRepeats);
  }
}
