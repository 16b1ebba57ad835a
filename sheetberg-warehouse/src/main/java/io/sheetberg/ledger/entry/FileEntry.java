package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.contract.Config;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the ledger knows of one path.
 *
 * @param versions oldest first; more than one only where a name without a period is reused for new
 *     periods
 * @param reportedEvents hashes of the events recorded for the latest version, so that a retry
 *     repeats none
 * @param generation the commit that last changed this entry
 */
public record FileEntry(
    @JsonProperty("latest") Arrival latest,
    @JsonProperty("verdict") Verdict verdict,
    @JsonProperty("versions") List<AcceptedVersion> versions,
    @JsonProperty("told") Set<Long> reportedEvents,
    @JsonProperty("generation") long generation) {

  /**
   * The latest version, and when it was decided.
   *
   * @param config the fingerprint of the configuration that decided it
   * @param generation the commit that recorded it; a worker's result for this path that was begun
   *     earlier is out of date
   */
  public record Arrival(
      @JsonProperty("receipt") FileVersion file,
      @JsonProperty("config") String config,
      @JsonProperty("decidedAt") long decidedAt,
      @JsonProperty("generation") long generation) {}

  /**
   * What became of the latest version.
   *
   * @param waitsFor the path whose rows keep this file out, if that is the reason
   */
  public record Verdict(
      @JsonProperty("status") FileStatus status,
      @JsonProperty("reason") @Nullable String reason,
      @JsonProperty("waitsFor") @Nullable String waitsFor) {
    public static final Verdict LOADED = new Verdict(FileStatus.LOADED, null, null);
  }

  public String path() {
    return latest.file().path();
  }

  public FileStatus status() {
    return verdict.status();
  }

  /** The accepted version with these bytes. */
  public Optional<AcceptedVersion> version(@Nullable String sha256) {
    return versions.stream().filter(version -> version.sha256().equals(sha256)).findFirst();
  }

  /** The versions that have rows in the tables. */
  public List<AcceptedVersion> shownVersions() {
    return versions.stream().filter(AcceptedVersion::isShown).toList();
  }

  public Stream<TableContribution> contributions() {
    return versions.stream().flatMap(version -> version.contributions().stream());
  }

  public Stream<TableContribution> shownContributions() {
    return contributions().filter(TableContribution::isShown);
  }

  public boolean shows(String table) {
    return versions.stream().anyMatch(version -> version.shows(table));
  }

  /** Whether the rows that it gives depend on another path's. */
  public boolean restsItsRowsOn(String path) {
    return versions.stream()
        .flatMap(version -> version.file().placement().restsOn())
        .anyMatch(path::equals);
  }

  /** Whether its rows were loaded under other contracts than those that now apply to it. */
  public boolean isOutdatedBy(Config config) {
    return shownVersions().stream()
        .anyMatch(
            version ->
                !version.contributions().isEmpty()
                    && !version
                        .rules()
                        .equals(AcceptedVersion.rulesFor(version.file().routedAs(), config)));
  }

  /** Whether it was read and gave no table anything. */
  public boolean isUnused() {
    return status() == FileStatus.LOADED && contributions().findAny().isEmpty() && !hasMembers();
  }

  /** Whether it is a zip or an e-mail whose files have entries of their own. */
  public boolean hasMembers() {
    return versions.stream()
        .anyMatch(version -> version.members() != null && version.members() > 0);
  }

  public long rowsValid() {
    return shownContributions().mapToLong(TableContribution::valid).sum();
  }

  public long rowsInvalid() {
    return shownContributions().mapToLong(TableContribution::invalid).sum();
  }

  public long rowsSkipped() {
    return shownVersions().stream().mapToLong(AcceptedVersion::skipped).sum();
  }

  public FileEntry with(Verdict changed) {
    return new FileEntry(latest, changed, versions, reportedEvents, generation);
  }

  public FileEntry withVersions(List<AcceptedVersion> changed) {
    return new FileEntry(latest, verdict, List.copyOf(changed), reportedEvents, generation);
  }
}
