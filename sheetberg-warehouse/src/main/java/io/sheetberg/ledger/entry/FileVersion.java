package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.YearSpans;
import io.sheetberg.values.Memo;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file as it arrived.
 *
 * @param sha256 names its bytes in the archive; null if they could not be taken
 * @param token what the landing area's listing knows this version by, such as an S3 ETag
 * @param spanNames whether the files beside it are named for spans of years, so that {@code
 *     2011-12} is a fiscal year and not December
 */
public record FileVersion(
    @JsonProperty("path") String path,
    @JsonProperty("sha256") @Nullable String sha256,
    @JsonProperty("size") long size,
    @JsonProperty("modifiedAt") long modifiedAt,
    @JsonProperty("token") String token,
    @JsonProperty("spanNames") boolean spanNames,
    @JsonProperty("placement") Placement placement) {

  // Files are compared in pairs, and reading a name is slow beside that.
  private static final Memo<Optional<Period>> PERIODS = periods(false);
  private static final Memo<Optional<Period>> PERIODS_AMONG_SPANS = periods(true);

  public FileVersion {
    // Absent from the entries of release 0.1.
    placement = Objects.requireNonNullElse(placement, Placement.NONE);
  }

  public FileVersion(
      String path,
      @Nullable String sha256,
      long size,
      long modifiedAt,
      String token,
      boolean spanNames) {
    this(path, sha256, size, modifiedAt, token, spanNames, Placement.NONE);
  }

  /** The path that chooses its contracts and names its tables. */
  public String routedAs() {
    return Objects.requireNonNullElse(placement.routedAs(), path);
  }

  /** This version for reading, from a local copy of its bytes. */
  public Delivery delivery(Path bytes) {
    return new Delivery(bytes, path, spanNames, routedAs());
  }

  /** The period that its path gives. */
  public Optional<Period> periodOfName() {
    return (spanNames ? PERIODS_AMONG_SPANS : PERIODS).apply(path);
  }

  private static Memo<Optional<Period>> periods(boolean spanNames) {
    Period.Kind shortSpan = YearSpans.shortSpan(spanNames, null);
    return new Memo<>(path -> Optional.ofNullable(SourceName.of(path).period("", shortSpan, null)));
  }

  public FileVersion with(Placement changed) {
    return new FileVersion(path, sha256, size, modifiedAt, token, spanNames, changed);
  }

  /** This version with a token that no listing gives, so that any file at its path is new. */
  public FileVersion unlisted() {
    return new FileVersion(path, sha256, size, modifiedAt, "", spanNames, placement);
  }
}
