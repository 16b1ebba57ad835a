package io.sheetberg.ledger;

import io.sheetberg.contract.Config;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the ledger knows of one path.
 *
 * @param versions oldest first; more than one only where a fixed name keeps its versions
 * @param told hashes of the events recorded for the latest version, so that a retry repeats none
 * @param generation the commit that last changed this entry
 */
public record FileEntry(
    Arrival latest,
    Verdict verdict,
    List<AcceptedVersion> versions,
    Set<Long> told,
    long generation) {

  /**
   * The latest version, and when it was decided.
   *
   * @param config the fingerprint of the configuration that decided it
   * @param generation a reading that began before this commit is out of date
   */
  public record Arrival(FileVersion receipt, String config, long decidedAt, long generation) {}

  /**
   * What became of the latest version.
   *
   * @param waitsFor the path whose rows keep this file out, if that is the reason
   */
  public record Verdict(FileStatus status, @Nullable String reason, @Nullable String waitsFor) {
    public static final Verdict LOADED = new Verdict(FileStatus.LOADED, null, null);
  }

  public String path() {
    return latest.receipt().path();
  }

  public FileStatus status() {
    return verdict.status();
  }

  /** The versions that have rows in the tables. */
  public List<AcceptedVersion> shownVersions() {
    return versions.stream().filter(AcceptedVersion::isShown).toList();
  }

  public Stream<TableContribution> feeds() {
    return versions.stream().flatMap(version -> version.feeds().stream());
  }

  public Stream<TableContribution> shownFeeds() {
    return feeds().filter(TableContribution::isShown);
  }

  /** Whether its rows were loaded under other contracts than those that now apply to it. */
  public boolean isOutdatedBy(Config config) {
    return shownVersions().stream()
        .anyMatch(
            version ->
                !version.feeds().isEmpty()
                    && !version.rules().equals(AcceptedVersion.rulesFor(path(), config)));
  }

  /** Whether it was read and gave no table anything. */
  public boolean isUnused() {
    return status() == FileStatus.LOADED && feeds().findAny().isEmpty();
  }

  public long rowsValid() {
    return shownFeeds().mapToLong(TableContribution::valid).sum();
  }

  public long rowsInvalid() {
    return shownFeeds().mapToLong(TableContribution::invalid).sum();
  }

  public long rowsSkipped() {
    return shownVersions().stream().mapToLong(AcceptedVersion::skipped).sum();
  }

  public FileEntry with(Verdict changed) {
    return new FileEntry(latest, changed, versions, told, generation);
  }

  public FileEntry withVersions(List<AcceptedVersion> changed) {
    return new FileEntry(latest, verdict, List.copyOf(changed), told, generation);
  }
}
