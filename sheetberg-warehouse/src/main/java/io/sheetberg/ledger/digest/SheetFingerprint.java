package io.sheetberg.ledger.digest;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.google.common.collect.Comparators;
import io.sheetberg.conform.result.Sketch;
import io.sheetberg.values.Memo;
import io.sheetberg.values.Period;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one table on one sheet, to recognise its records in a later file.
 *
 * @param dates the bounds of each date column that most records fill
 * @param keptOut for each numeric column, the amount that invalid records keep out of the table
 */
public record SheetFingerprint(
    @JsonProperty("sheet") String sheet,
    @JsonProperty("period") @Nullable String period,
    @JsonProperty("sketch")
        @JsonSerialize(converter = SketchJson.ToBytes.class)
        @JsonDeserialize(converter = SketchJson.FromBytes.class)
        Sketch sketch,
    @JsonProperty("dates") Map<String, Days> dates,
    @JsonProperty("totalsCheck") String totalsCheck,
    @JsonProperty("keptOut") Map<String, Double> keptOut) {
  /** The ledger keeps this many. A file being decided brings more, to find a small table in it. */
  public static final int STORED_HASHES = 128;

  private static final int FEWEST_RECORDS = 10;
  private static final int FEWEST_SHARED = 3;

  // The sheets of a file are compared in pairs, and reading a period is slow beside that.
  private static final Memo<Optional<Period>> PERIODS =
      new Memo<>(text -> Optional.ofNullable(Period.parse(text)));

  /** The first and last day, in ISO 8601. */
  public record Days(@JsonProperty("first") String first, @JsonProperty("last") String last) {
    public Days union(Days other) {
      return new Days(Comparators.min(first, other.first), Comparators.max(last, other.last));
    }

    public boolean isApartFrom(Days other) {
      return last.compareTo(other.first) < 0 || other.last.compareTo(first) < 0;
    }
  }

  public Optional<Period> span() {
    return period == null ? Optional.empty() : PERIODS.apply(period);
  }

  /** Whether the other's period is this one's, or lies inside it. */
  public boolean covers(SheetFingerprint other) {
    return Objects.equals(period, other.period)
        || span().flatMap(own -> other.span().map(own::encloses)).orElse(false);
  }

  /** Whether both have one period, or none, or one lies inside the other. */
  public boolean sharesPeriodWith(SheetFingerprint other) {
    return covers(other) || other.covers(this);
  }

  /** Whether over half of one sheet's records, ten or more, are in the other. */
  public boolean mostlyRepeats(SheetFingerprint other) {
    Sketch.Overlap overlap = sketch.overlap(other.sketch);
    int shared = overlap.shared();
    return shared >= FEWEST_SHARED
        && ((sketch.size() >= FEWEST_RECORDS && shared * 2 > overlap.own())
            || (other.sketch.size() >= FEWEST_RECORDS && shared * 2 > overlap.other()));
  }

  public SheetFingerprint stored() {
    return withSketch(sketch.truncatedTo(STORED_HASHES));
  }

  public SheetFingerprint withSketch(Sketch changed) {
    return new SheetFingerprint(sheet, period, changed, dates, totalsCheck, keptOut);
  }
}
