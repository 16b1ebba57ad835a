package io.sheetberg.conform.result;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a person must hear of, the gravest first. This is the one list of them: a kind
 * that is added here reaches the alerts, and, if it has a heading, {@code ingest}, {@code status},
 * the report, {@code mcp} and {@code ingest_health}.
 *
 * <p>A caution about one file is an {@link #event} of its reading, whose kind is the constant's
 * name in lower case. A caution about a whole feed comes from a {@code CautionCheck}.
 */
public enum CautionKind {
  WAREHOUSE_STUCK(Origin.STATE, "Damage that keeps files from loading"),
  CONFIG_REJECTED(Origin.EVENT, null),
  FOLDER_IGNORED(Origin.EVENT, null),
  COMMIT_UNDONE(Origin.EVENT, null),
  UPKEEP_FAILED(Origin.EVENT, null),
  FILE_FAILED(Origin.EVENT, "Files that cannot be read"),
  FILE_HELD(Origin.EVENT, "Files that are held"),
  FILE_LATE(Origin.EVENT, "Files that are overdue"),
  TOTALS_MISMATCH(Origin.EVENT, "Totals that disagree with their rows"),
  PERIOD_CONFLICT(Origin.EVENT, "Names that the title contradicts"),
  PERIOD_MISSING(Origin.STATE, "Periods without a file"),
  TABLES_ALIKE(Origin.STATE, "Tables that look like one feed"),
  COLUMN_RENAMED(Origin.STATE, "Columns that look renamed"),
  AMOUNT_KEPT_OUT(Origin.STATE, "Amounts in invalid rows"),
  CELLS_UNREAD(Origin.EVENT, "Cells that could not be read"),
  FILE_SUPERSEDED(Origin.EVENT, "Files that a later one has replaced"),
  RECORDS_REPEATED(Origin.EVENT, "Records that another file has too, which count once"),
  COUNTED_TWICE(Origin.EVENT, "Sheets on which a sum may count an amount twice"),
  TOTAL_COLUMN(Origin.EVENT, "Columns that may add up others"),
  MERGED_NUMBER(Origin.EVENT, "Numbers in merged cells"),
  MARK_ASSUMED(Origin.EVENT, "Decimal marks that were assumed"),
  DATES_SUSPECT(Origin.EVENT, "Dates whose day and month may be swapped"),
  NO_VALUE(Origin.EVENT, "Cells with an error in place of a value"),
  FILE_UNUSED(Origin.STATE, "Files in which no table was found or wanted"),
  FILE_OUTDATED(Origin.STATE, "Files loaded under an older contract"),
  TYPE_CONFLICT(Origin.EVENT, null),
  COLUMN_MISSING(Origin.EVENT, null),
  COLUMN_DUPLICATE(Origin.EVENT, null),
  COLUMN_UNEXPECTED(Origin.EVENT, null),
  COLUMN_ADDED(Origin.EVENT, null);

  /** How the alerts learn of a caution. */
  public enum Origin {
    /** From its row in {@code ingest_events}. */
    EVENT,
    /** It has no event, and is sent when a check first finds it. */
    STATE
  }

  private static final ImmutableMap<String, CautionKind> BY_NAME =
      Maps.uniqueIndex(Arrays.asList(values()), CautionKind::toString);

  private final Origin origin;
  private final @Nullable String heading;

  CautionKind(Origin origin, @Nullable String heading) {
    this.origin = origin;
    this.heading = heading;
  }

  /** Empty for an event that only records what happened. */
  public static Optional<CautionKind> ofEvent(String kind) {
    return Optional.ofNullable(BY_NAME.get(kind));
  }

  public Origin origin() {
    return origin;
  }

  /** An event of this kind. */
  public Event event(@Nullable String table, @Nullable String column, String message) {
    return new Event(toString(), table, column, message);
  }

  /** Whether it is shown for as long as it holds. The other kinds are only sent as alerts. */
  public boolean isStanding() {
    return heading != null;
  }

  /** Whether it is about a file that waits for a person and has loaded no rows. */
  public boolean isWaitingFile() {
    return this == FILE_HELD || this == FILE_FAILED;
  }

  public String heading() {
    return Objects.requireNonNullElse(heading, toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
