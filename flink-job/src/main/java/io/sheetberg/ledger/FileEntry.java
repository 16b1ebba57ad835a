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
    Arrival latest, Verdict verdict, List<Version> versions, Set<Long> told, long generation) {

  /**
   * The latest version, and when it was decided.
   *
   * @param config the fingerprint of the configuration that decided it
   * @param generation a reading that began before this commit is out of date
   */
  public record Arrival(Receipt receipt, String config, long decidedAt, long generation) {}

  /**
   * What became of the latest version.
   *
   * @param waitsFor the path whose rows keep this file out, if that is the reason
   */
  public record Verdict(Status status, @Nullable String reason, @Nullable String waitsFor) {
    public static final Verdict LOADED = new Verdict(Status.LOADED, null, null);
  }

  public String path() {
    return latest.receipt().path();
  }

  public Status status() {
    return verdict.status();
  }

  /** The versions that have rows in the tables. */
  public List<Version> shownVersions() {
    return versions.stream().filter(Version::isShown).toList();
  }

  public Stream<Feed> feeds() {
    return versions.stream().flatMap(version -> version.feeds().stream());
  }

  public Stream<Feed> shownFeeds() {
    return feeds().filter(Feed::isShown);
  }

  /** Whether its rows were loaded under other contracts than those that now apply to it. */
  public boolean isOutdatedBy(Config config) {
    return shownVersions().stream()
        .anyMatch(
            version ->
                !version.feeds().isEmpty()
                    && !version.rules().equals(Version.rulesFor(path(), config)));
  }

  /** Whether it was read and gave no table anything. */
  public boolean isUnused() {
    return status() == Status.LOADED && feeds().findAny().isEmpty();
  }

  public long rowsValid() {
    return shownFeeds().mapToLong(Feed::valid).sum();
  }

  public long rowsInvalid() {
    return shownFeeds().mapToLong(Feed::invalid).sum();
  }

  public long rowsSkipped() {
    return shownVersions().stream().mapToLong(Version::skipped).sum();
  }

  public FileEntry with(Verdict changed) {
    return new FileEntry(latest, changed, versions, told, generation);
  }

  public FileEntry withVersions(List<Version> changed) {
    return new FileEntry(latest, verdict, List.copyOf(changed), told, generation);
  }
}
