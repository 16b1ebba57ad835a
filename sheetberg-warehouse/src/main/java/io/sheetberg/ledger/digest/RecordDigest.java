package io.sheetberg.ledger.digest;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.conform.result.Sketch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of all the records of a sheet, omitted ones too. Unlike a sketch, they prove that records
 * are the same. None depends on the order of rows or columns, or on the file's format.
 *
 * @param hash the sum of the valid records' hashes
 * @param dated by each date column that most records fill
 * @param readings one for each {@code DayOrder}, if ambiguous dates keep a column out of {@code
 *     dated}; else none
 * @param invalid the hashes of the first invalid records, in ascending order
 * @param sketch only under a {@code Placement.Projection}: a sketch on its columns
 * @param ofOneDay only under a projection: the hash of each record of its day
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RecordDigest(
    @JsonProperty("key") SheetKey key,
    @JsonProperty("count") long count,
    @JsonProperty("hash") long hash,
    @JsonProperty("columns") ColumnDigests columns,
    @JsonProperty("dated") Map<String, DayDigests> dated,
    @JsonProperty("readings")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<DateReading> readings,
    @JsonProperty("invalid") ImmutableLongArray invalid,
    @JsonProperty("sketch")
        @JsonSerialize(converter = SketchJson.ToBytes.class)
        @JsonDeserialize(converter = SketchJson.FromBytes.class)
        @Nullable Sketch sketch,
    @JsonProperty("ofOneDay") @Nullable ImmutableLongArray ofOneDay) {

  public boolean hasSameRecordsAs(RecordDigest other) {
    return count == other.count && hash == other.hash;
  }
}
