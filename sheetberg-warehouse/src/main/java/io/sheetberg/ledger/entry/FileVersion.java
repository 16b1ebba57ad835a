package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.YearSpans;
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
  private static final LoadingCache<Name, Optional<Period>> PERIODS =
      CacheBuilder.newBuilder().maximumSize(5_000).build(CacheLoader.from(Name::period));

  private record Name(String path, boolean spanNames) {
    Optional<Period> period() {
      return Optional.ofNullable(
          SourceName.of(path).period("", YearSpans.shortSpan(spanNames, null), null));
    }
  }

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
    return PERIODS.getUnchecked(new Name(path, spanNames));
  }

  public FileVersion with(Placement changed) {
    return new FileVersion(path, sha256, size, modifiedAt, token, spanNames, changed);
  }

  /** This version with a token that no listing gives, so that any file at its path is new. */
  public FileVersion unlisted() {
    return new FileVersion(path, sha256, size, modifiedAt, "", spanNames, placement);
  }
}
