package io.sheetberg.coordinator.rules;

import io.sheetberg.contract.Config;
import io.sheetberg.feed.FeedComparer;
import io.sheetberg.feed.FeedRelations;
import io.sheetberg.feed.SheetRelation;
import io.sheetberg.feed.SheetRelation.Kind;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.SourceName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Judges whether a version may join its feeds: it may be a copy or a revision of another file,
 * repeat its records, or change a unit. Each refusal names the file that it rests on.
 */
public final class FeedJudge {
  private static final String SETTINGS =
      " If it is meant to, give table %s a contract with `revisions: replace` (it takes the other's place), `revisions: append` (both count), an overwrite `mode`, or a `key` and `mode: upsert`; or retract the other file.";
  private static final String UPSERT =
      " Give table %s a contract with a `key` and `mode: upsert` to keep each record as last stated, or with `revisions: append` if each file counts whole; or retract the other file.";

  private static final String LOCALE =
      " Set `locale` in the configuration, such as en-GB for the day first or en-US for the month first, and run `sheetberg replay`; or retract the other file.";

  /** What a browser adds to the name of a second download. */
  private static final Pattern NUMBERED_DOWNLOAD = Pattern.compile("\\(\\d+\\)\\.\\w+$");

  private final Ledger ledger;
  private final Config config;
  private final FeedComparer comparer;
  private final AcceptedVersion version;
  private final String path;
  private final Map<String, Set<String>> replaced = new TreeMap<>();
  private final Set<String> contradicted = new TreeSet<>();

  public FeedJudge(Ledger ledger, Config config, FeedComparer comparer, AcceptedVersion version) {
    this.ledger = ledger;
    this.config = config;
    this.comparer = comparer;
    this.version = version;
    this.path = version.file().path();
  }

  /** The verdict that keeps the version out, by some of its contributions; empty if it may load. */
  public Optional<Verdict> refusal(List<TableContribution> contributions) {
    Optional<Verdict> refusal = contributions.isEmpty() ? Optional.empty() : copy();
    for (TableContribution contribution : contributions) {
      refusal = refusal.or(() -> repeat(contribution));
    }
    UnitRule units = new UnitRule(ledger, config, comparer);
    for (TableContribution contribution : contributions) {
      refusal = refusal.or(() -> units.hold(path, contribution, replaced.keySet()));
    }
    return refusal;
  }

  /** As {@link #refusal}, for a loaded version that a new contract may bring into other tables. */
  public Optional<Verdict> refusalSince(AcceptedVersion before) {
    List<TableContribution> unjudged =
        version.contributions().stream()
            .filter(its -> !RepeatPolicy.of(its.table(), config).overwrites())
            .filter(its -> !before.shows(its.table()))
            .toList();
    return refusal(unjudged)
        .or(
            () ->
                replaced.keySet().stream()
                    .findFirst()
                    .flatMap(
                        other ->
                            held("It now repeats " + other + ". Retract one of them.", other)));
  }

  /** The other files that it takes the place of, with the tables in which it does. */
  public Map<String, Set<String>> replaced() {
    return replaced;
  }

  /** The later files that repeat what it corrects. It loads, and they are judged again. */
  public Set<String> contradicted() {
    return contradicted;
  }

  private Optional<Verdict> copy() {
    for (FileEntry other : others(ledger.withBytes(version.sha256()))) {
      for (AcceptedVersion same : isOutranked(other) ? other.versions() : other.shownVersions()) {
        if (same.sha256().equals(version.sha256()) && MoveRule.isCopy(config, version, same)) {
          String reason = "It has the same bytes as " + other.path() + ".";
          return Optional.of(new Verdict(FileStatus.DUPLICATE, reason, other.path()));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Whether the revision that has superseded a file would supersede this one too. If not, this is a
   * later revision that goes back to the first one's content.
   */
  private boolean isOutranked(FileEntry other) {
    String successor = other.verdict().waitsFor();
    return other.status() == FileStatus.SUPERSEDED
        && successor != null
        && SourceName.of(path).revisionRank() <= SourceName.of(successor).revisionRank();
  }

  private Optional<Verdict> repeat(TableContribution contribution) {
    RepeatPolicy policy = RepeatPolicy.of(contribution.table(), config);
    if (policy == RepeatPolicy.NEWEST_IN_PARTITION && !isCorrection(contribution)) {
      return SenderRule.hold(ledger, version, contribution);
    }
    if (!policy.looksForRepeats()) {
      return Optional.empty();
    }
    FeedRelations relations = comparer.relations(version, contribution.table());
    Optional<Verdict> refusal =
        isCorrection(contribution) || isNextDownload(relations)
            ? Optional.empty()
            : revision(contribution);
    refusal = refusal.or(() -> twinSheets(contribution));
    for (SheetRelation conflict : relations.conflicts()) {
      refusal = refusal.or(() -> conflict(contribution, conflict));
    }
    return refusal;
  }

  /** Whether it is {@code export (1).csv}, and goes on where another download ends. */
  private boolean isNextDownload(FeedRelations relations) {
    return NUMBERED_DOWNLOAD.matcher(path).find()
        && relations.all().stream()
            .anyMatch(pair -> pair.kind() == Kind.OVERLAP && pair.isOwnLater());
  }

  private Optional<Verdict> revision(TableContribution contribution) {
    for (FileEntry other : others(ledger.inFamilyOf(path))) {
      if (!other.shows(contribution.table()) || !isRevisionOf(other)) {
        continue;
      }
      if (RepeatPolicy.of(contribution.table(), config) == RepeatPolicy.HOLD) {
        String cause = "Its name marks it as another revision of " + other.path() + ".";
        return held(cause + SETTINGS.formatted(contribution.table()), other.path());
      }
      if (isOlderThan(other)) {
        return superseded(other.path() + " is a later revision.", other.path());
      }
      other.contributions().forEach(its -> replace(other.path(), its.table()));
    }
    return Optional.empty();
  }

  private static Optional<Verdict> twinSheets(TableContribution contribution) {
    List<SheetFingerprint> sheets = contribution.sheets();
    for (int index = 1; index < sheets.size(); index++) {
      SheetFingerprint sheet = sheets.get(index);
      for (SheetFingerprint twin : sheets.subList(0, index)) {
        if (sheet.sharesPeriodWith(twin) && twin.mostlyRepeats(sheet)) {
          String reason =
              "Sheets '%s' and '%s' have mostly the same records. Remove one, or give table %s a contract that names the right one in `sheets` or has `revisions: append`."
                  .formatted(twin.sheet(), sheet.sheet(), contribution.table());
          return Optional.of(new Verdict(FileStatus.HELD, reason, null));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Verdict> conflict(TableContribution contribution, SheetRelation pair) {
    String table = contribution.table();
    String other = pair.other().path();
    if (replaced.getOrDefault(other, Set.of()).contains(table)) {
      return Optional.empty();
    }
    if (isCorrection(contribution) && pair.own().end() < pair.other().end()) {
      contradicted.add(other);
      return Optional.empty();
    }
    boolean isRepeat =
        (pair.kind() != Kind.CHANGED && pair.kind() != Kind.AMBIGUOUS)
            || pair.own().fingerprint().mostlyRepeats(pair.other().fingerprint());
    if (RepeatPolicy.of(table, config) == RepeatPolicy.HOLD
        || !pair.own().sharesPeriodWith(pair.other())
        || !isRepeat) {
      return held(explain(pair, table), other);
    }
    TableContribution its = pair.other().version().contribution(table).orElseThrow();
    if (!VersionPeriods.covers(contribution, its)) {
      return held(
          records(pair)
              + " mostly repeat those of "
              + other
              + ", which has other periods too, so it cannot take that file's place. Use `mode: overwrite_partitions` with `partition_by: [source_period]`.",
          other);
    }
    // Judged again, a file does not take back the place that it has lost.
    if (ledger.entry(path).filter(this::isSupersededAlready).isPresent()) {
      return superseded(other + " has taken its place.", other);
    }
    replace(other, table);
    return Optional.empty();
  }

  private static String explain(SheetRelation pair, String table) {
    String other = pair.other().path();
    String cause =
        switch (pair.kind()) {
          case IDENTICAL -> " just repeat those of " + other + "." + SETTINGS;
          case REPEAT, OVERLAP, SNAPSHOT -> " mostly repeat those of " + other + "." + SETTINGS;
          case CHANGED ->
              " cover dates that " + other + " covers too, and some have changed." + UPSERT;
          case AMBIGUOUS ->
              " repeat some of those of "
                  + other
                  + ", and cannot be counted once, because the dates of "
                  + (pair.own().digest().readings().isEmpty() ? "that" : "this")
                  + " file are ambiguous: the day or the month may come first."
                  + LOCALE;
          case LONG_OVERLAP ->
              " repeat those of "
                  + other
                  + " over years, so it may be a history to count once, or a snapshot to keep whole."
                  + UPSERT;
        };
    return records(pair) + cause.replace("table %s", "table " + table);
  }

  private static String records(SheetRelation pair) {
    String sheet = pair.own().key().sheet();
    return sheet.isEmpty() ? "Its records" : "The records of sheet '" + sheet + "'";
  }

  private boolean isCorrection(TableContribution contribution) {
    return ledger.entry(path).filter(own -> own.shows(contribution.table())).isPresent();
  }

  private boolean isSupersededAlready(FileEntry own) {
    return own.status() == FileStatus.SUPERSEDED
        && own.versions().stream().allMatch(old -> old.sha256().equals(version.sha256()));
  }

  private boolean isRevisionOf(FileEntry other) {
    return SourceName.of(path).hasRevisionMark() || SourceName.of(other.path()).hasRevisionMark();
  }

  private boolean isOlderThan(FileEntry other) {
    boolean isNoNewer =
        version.file().modifiedAt() <= other.latest().file().modifiedAt()
            || ledger.entry(path).filter(this::isSupersededAlready).isPresent();
    return isNoNewer
        && SourceName.of(path).revisionRank() < SourceName.of(other.path()).revisionRank();
  }

  private void replace(String other, String table) {
    replaced.computeIfAbsent(other, unused -> new TreeSet<>()).add(table);
  }

  private List<FileEntry> others(Stream<FileEntry> entries) {
    return entries.filter(entry -> !entry.path().equals(path)).toList();
  }

  private static Optional<Verdict> held(String reason, String other) {
    return Optional.of(new Verdict(FileStatus.HELD, reason, other));
  }

  private static Optional<Verdict> superseded(String reason, String other) {
    return Optional.of(new Verdict(FileStatus.SUPERSEDED, reason, other));
  }
}
