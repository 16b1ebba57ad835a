package io.sheetberg.coordinator.rules;

import com.google.common.collect.Maps;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.ledger.entry.Placement;
import io.sheetberg.settings.KnownAreas;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.store.Store;
import io.sheetberg.values.ContainerPaths;
import io.sheetberg.values.SourceName;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what it means that bytes which the ledger knows appear under another path. */
public record MoveRule(Config config, Ledger ledger, Warehouse warehouse) {
  /** Each costs a look at the landing area. */
  private static final int MOST_ORIGINS = 4;

  private static final Pattern ARCHIVE_FOLDER =
      Pattern.compile("(?i)(?:^|[/ _-])(?:archive[ds]?|processed|done|loaded|imported|backups?)/");

  /** The entry of the path that the file has left, if it has moved. */
  public Optional<FileEntry> origin(FileVersion file) {
    List<FileEntry> twins = twins(file);
    // A list of rents can have the same bytes every month, and old files are cleared away.
    boolean isRecurring =
        twins.stream().filter(twin -> twin.version(file.sha256()).isPresent()).count() > 1;
    return twins.stream()
        .filter(
            twin ->
                hasSameName(twin.path(), file.path())
                    || (!isRecurring && twin.status() != FileStatus.RETRACTED))
        .sorted(
            Comparator.comparing((FileEntry twin) -> !hasSameName(twin.path(), file.path()))
                .thenComparing(
                    twin -> !twin.latest().file().periodOfName().equals(file.periodOfName()))
                .thenComparing(twin -> twin.version(file.sha256()).isEmpty()))
        .limit(MOST_ORIGINS)
        .filter(twin -> hasLeft(twin, file))
        .findFirst();
  }

  /**
   * The version with the path that routes it. A file keeps its tables in another folder, unless a
   * contract takes it there. So do its later versions, and a copy that is filed away.
   */
  public FileVersion route(FileVersion file, Optional<FileEntry> origin) {
    Optional<FileEntry> namesake =
        origin
            .filter(entry -> hasSameName(entry.path(), file.path()))
            .or(() -> ledger.entry(file.path()))
            .or(
                () ->
                    twins(file).stream()
                        .filter(
                            twin ->
                                isFiledAway(file.path(), twin.path())
                                    || isBesideMoved(file.path(), twin))
                        .findFirst());
    String routedAs = namesake.map(entry -> entry.latest().file().routedAs()).orElse(file.path());
    return underTodaysContracts(
        file.with(Placement.routedAs(routedAs.equals(file.path()) ? null : routedAs)));
  }

  /** The version under its own path again, if a contract now takes that. */
  public FileVersion underTodaysContracts(FileVersion file) {
    Placement old = file.placement();
    return old.routedAs() == null || config.contractsFor(file.path()).isEmpty()
        ? file
        : file.with(new Placement(null, old.omissions(), old.snapshots(), null));
  }

  /**
   * Whether a version that is being replaced lives on under another name, as {@code today.csv} does
   * once it is renamed to make room for the next. A contract's table does not lose its records to a
   * copy that the contract does not take.
   */
  public boolean isKeptElsewhere(AcceptedVersion version) {
    List<Contract> contracts = config.contractsFor(version.file().routedAs());
    return twins(version.file()).stream()
        .filter(twin -> twin.status() != FileStatus.RETRACTED)
        .map(twin -> twin.latest().file())
        .filter(twin -> config.contractsFor(twin.routedAs()).containsAll(contracts))
        .anyMatch(
            twin -> version.sha256().equals(twin.sha256()) && !isBackup(twin, version.file()));
  }

  /** Whether a copy stands for the same delivery, so that a correction outdates both. */
  public static boolean isBackup(FileVersion copy, FileVersion original) {
    return SourceName.of(copy.routedAs())
            .family()
            .equals(SourceName.of(original.routedAs()).family())
        && copy.periodOfName().equals(original.periodOfName());
  }

  /** Whether a version with another's bytes would give the tables the same rows again. */
  static boolean isCopy(Config config, AcceptedVersion version, AcceptedVersion original) {
    return (places(version).equals(places(original))
            && !areOfOtherSenders(config, version, original))
        || (version.file().routedAs().equals(original.file().routedAs())
            && original.period().isEmpty());
  }

  /** Two regions may send the same bytes. A path that names no sender is only a copy's. */
  private static boolean areOfOtherSenders(
      Config config, AcceptedVersion one, AcceptedVersion other) {
    String path = one.file().routedAs();
    return config.contractsFor(path).stream()
        .anyMatch(
            contract ->
                !Maps.difference(
                        contract.valuesInPath(path), contract.valuesInPath(other.file().routedAs()))
                    .entriesDiffering()
                    .isEmpty());
  }

  /** Whether a moved version has the tables and periods in which its rows were. */
  public static boolean keepsItsPlace(FileEntry origin, AcceptedVersion moved) {
    return origin.shownVersions().stream()
        .anyMatch(old -> old.sha256().equals(moved.sha256()) && places(old).equals(places(moved)));
  }

  private List<FileEntry> twins(FileVersion file) {
    return Stream.ofNullable(file.sha256())
        .flatMap(ledger::withBytes)
        .filter(entry -> !entry.path().equals(file.path()))
        .toList();
  }

  private boolean hasLeft(FileEntry twin, FileVersion file) {
    FileVersion latest = twin.latest().file();
    boolean isOverwritten =
        twin.status().needsAttention()
            && !Objects.equals(latest.sha256(), file.sha256())
            && !isBackup(file, latest);
    return isOverwritten || ContainerPaths.listedAs(twin.path()).allMatch(this::isGone);
  }

  private boolean isGone(String path) {
    Optional<ResolvedArea> area =
        KnownAreas.read(warehouse.store()).stream()
            .filter(known -> known.key(path).isPresent())
            .max(Comparator.comparing(known -> known.name().length()));
    if (area.isEmpty()) {
      return false;
    }
    try (Store store = Store.at(area.get().location())) {
      return area.get().key(path).flatMap(store::find).isEmpty();
    }
  }

  /** Whether a copy lies in a folder below the original's, or in one such as {@code archive}. */
  private static boolean isFiledAway(String copy, String original) {
    return hasSameName(copy, original)
        && ((!folder(original).isEmpty() && folder(copy).startsWith(folder(original)))
            || ARCHIVE_FOLDER.matcher(copy).find());
  }

  private static boolean isBesideMoved(String copy, FileEntry original) {
    return original.latest().file().placement().routedAs() != null
        && SourceName.of(copy).family().equals(SourceName.of(original.path()).family());
  }

  private static boolean hasSameName(String path, String other) {
    return path.substring(folder(path).length()).equals(other.substring(folder(other).length()));
  }

  private static String folder(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  private static Set<String> places(AcceptedVersion version) {
    return version.contributions().stream()
        .flatMap(its -> its.sheets().stream().map(sheet -> its.table() + " " + sheet.period()))
        .collect(Collectors.toSet());
  }
}
