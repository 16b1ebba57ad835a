package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.ledger.digest.SheetKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the other files of its feed mean for a version. It is kept with the version, so that reading
 * that again gives the same rows.
 *
 * @param routedAs the path that chooses its contracts and tables, if it has moved from there
 * @param omissions the records that it leaves out, because other files have them
 * @param snapshots for each table in which it is a snapshot, a file that proves so
 * @param projection set only to compare the version with another, and never stored
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Placement(
    @JsonProperty("routedAs") @Nullable String routedAs,
    @JsonProperty("omissions") List<Omission> omissions,
    @JsonProperty("snapshots") Map<String, String> snapshots,
    @JsonProperty("projection") @Nullable Projection projection) {
  public static final Placement NONE = routedAs(null);

  /**
   * A request to digest records on some columns alone.
   *
   * @param columns as {@code ColumnDigests.key} names them; empty for all
   * @param dateColumn with {@code day}, the records whose hashes are wanted one by one; or empty
   */
  public record Projection(
      @JsonProperty("columns") List<Integer> columns,
      @JsonProperty("dateColumn") String dateColumn,
      @JsonProperty("day") int day,
      @JsonProperty("readsTitles") boolean readsTitles) {
    /** As {@code day}, it asks for the hash of every record. */
    public static final int EVERY_DAY = Integer.MAX_VALUE;

    /** Every column, and the periods of titles even where a table goes by names alone. */
    public static final Projection WITH_TITLES = new Projection(List.of(), "", 0, true);

    public Projection(List<Integer> columns, String dateColumn, int day) {
      this(columns, dateColumn, day, false);
    }
  }

  public static Placement routedAs(@Nullable String path) {
    return new Placement(path, List.of(), Map.of(), null);
  }

  public Optional<Omission> omission(SheetKey sheet) {
    return omissions.stream().filter(omission -> omission.sheet().equals(sheet)).findFirst();
  }

  /** The paths whose change may change this placement. */
  public Stream<String> restsOn() {
    return Stream.concat(
        omissions.stream().flatMap(omission -> omission.foundIn().stream()),
        snapshots.values().stream());
  }
}
