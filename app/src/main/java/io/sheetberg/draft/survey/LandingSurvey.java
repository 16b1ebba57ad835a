package io.sheetberg.draft.survey;

import io.sheetberg.archive.Archive;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.context.YearSpans;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.container.Container;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.landing.Listing;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.support.Threads;
import io.sheetberg.values.ContainerPaths;
import io.sheetberg.values.SourceName;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads every delivery of some landing areas, several at a time, and loads nothing. */
public final class LandingSurvey {
  private record Listed(String path, Supplier<TemporaryFile> copy, boolean spanNames) {}

  private final List<Listed> files = new ArrayList<>();
  private final Secrets secrets;
  private final int parallelism;

  public LandingSurvey(List<Listing> listings, Secrets secrets, int parallelism) {
    this.secrets = secrets;
    this.parallelism = parallelism;
    for (Listing listing : listings) {
      List<StoredFile> found = new ArrayList<>();
      listing.forEach(found::add);
      YearSpans spans = new YearSpans();
      found.forEach(file -> spans.add(listing.area().path(file.key())));
      for (StoredFile file : found) {
        String path = listing.area().path(file.key());
        files.add(new Listed(path, () -> download(listing.store(), file), spans.areBeside(path)));
      }
    }
    files.sort(Comparator.comparing(Listed::path));
  }

  /** Adds the loaded files that have left the landing areas, since a replay loads them too. */
  public void addArchived(Warehouse warehouse) {
    Set<String> listed = files.stream().map(Listed::path).collect(Collectors.toSet());
    Archive archive = new Archive(warehouse);
    LedgerTable.readEntries(
        warehouse,
        0,
        entry -> {
          for (AcceptedVersion version : entry.shownVersions()) {
            String path = version.file().routedAs();
            if (!version.contributions().isEmpty()
                && ContainerPaths.outermost(path).stream().noneMatch(listed::contains)
                && listed.add(path)) {
              files.add(
                  new Listed(
                      path, () -> archive.fetch(version.sha256()), version.file().spanNames()));
            }
          }
        });
    files.sort(Comparator.comparing(Listed::path));
  }

  public int size() {
    return files.size();
  }

  /** By path. */
  public List<SurveyedFile> read(Config config) {
    FileConformer conformer = new FileConformer(config, secrets, Runnable::run);
    return Threads.map("survey", parallelism, files, file -> read(file, conformer)).stream()
        .flatMap(List::stream)
        .toList();
  }

  /** The file, or the members of a zip or an e-mail. */
  private static List<SurveyedFile> read(Listed listed, FileConformer conformer) {
    List<SurveyedFile> files = new ArrayList<>();
    BiConsumer<String, String> unreadable =
        (path, reason) -> files.add(new SurveyedFile(path, reason, List.of(), List.of()));
    try (TemporaryFile copy = listed.copy().get()) {
      Container.forEachFile(
          new Delivery(copy.path(), listed.path(), listed.spanNames()),
          file -> files.add(read(file, conformer)),
          unreadable);
    } catch (UnreadableFileException e) {
      unreadable.accept(listed.path(), String.valueOf(e.getMessage()));
    }
    return files;
  }

  private static TemporaryFile download(Store store, StoredFile file) {
    TemporaryFile copy = TemporaryFile.create();
    try {
      if (!store.download(file, copy.path())) {
        throw new UnreadableFileException("It changed while it was being read. Draft again.");
      }
      return copy;
    } catch (RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  private static SurveyedFile read(Delivery file, FileConformer conformer) {
    Map<String, SheetSample> samples = new LinkedHashMap<>();
    FileResult result =
        conformer.conform(
            file,
            KnownColumns.NONE,
            sheet -> new SheetSample(sample -> samples.put(sheet, sample)));
    return surveyed(file.sourceFile(), result, samples);
  }

  private static SurveyedFile surveyed(
      String path, FileResult result, Map<String, SheetSample> samples) {
    SourceName name =
        SourceName.of(path, result.sheets().stream().map(SheetResult::sheet).toList());
    List<List<ObservedTable>> sheets = new ArrayList<>();
    List<SurveyedFile.TableCounts> tables = new ArrayList<>();
    samples.forEach(
        (sheet, sample) -> {
          sheets.add(sample.observed(path, sheet, name.table(sheet)));
          tables.addAll(sample.counts());
        });
    sheets.removeIf(List::isEmpty);
    return new SurveyedFile(path, result.held(), sheets, tables);
  }
}
