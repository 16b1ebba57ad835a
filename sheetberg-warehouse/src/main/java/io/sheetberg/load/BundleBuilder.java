package io.sheetberg.load;

import io.sheetberg.archive.Archive;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.Target;
import io.sheetberg.container.Container;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.ledger.entry.LaterRetry;
import io.sheetberg.ledger.entry.Placement;
import io.sheetberg.load.digest.FeedSinks;
import io.sheetberg.load.staging.FileStage;
import io.sheetberg.load.staging.PlatformFault;
import io.sheetberg.load.staging.Staging;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads files one after another into a {@link Bundle}. Each sees the columns of those before it.
 */
final class BundleBuilder {
  private static final Logger LOG = LoggerFactory.getLogger(BundleBuilder.class);

  private final Config config;
  private final FileConformer conformer;
  private final TableCache tables;
  private final KnownColumns existing;
  private final Map<String, Map<String, ColumnType>> columns = new ConcurrentHashMap<>();
  private final Staging staging;
  private final List<StagedVersion> versions = new ArrayList<>();
  private final long startedAt = System.currentTimeMillis();

  BundleBuilder(Config config, FileConformer conformer, TableCache tables, KnownColumns existing) {
    this.config = config;
    this.conformer = conformer;
    this.tables = tables;
    this.existing = existing;
    this.staging = new Staging(tables);
  }

  void add(StagedVersion unread) {
    versions.add(unread);
  }

  void read(FileVersion file, long basedOn, TemporaryFile copy, ExecutorService archivers) {
    try (Container container = Container.open(file.delivery(copy.path()))) {
      if (container == null) {
        readTables(file, basedOn, copy);
      } else {
        ContainerLoader.read(
            file, basedOn, container, new Archive(tables.warehouse()), archivers, this);
      }
    } catch (UnreadableFileException e) {
      add(StagedVersion.failed(file, basedOn, String.valueOf(e.getMessage())));
    }
  }

  void readTables(FileVersion file, long basedOn, TemporaryFile copy) {
    FileStage stage = new FileStage(file.path(), config, tables);
    FeedSinks feed = new FeedSinks(file.placement(), stage);
    FileResult result;
    try {
      Delivery delivery = file.delivery(copy.path());
      boolean readsTitles = Placement.Projection.WITH_TITLES.equals(file.placement().projection());
      KnownColumns known =
          KnownColumns.of(this::known, table -> !readsTitles && existing.ignoresTitles(table));
      result = feed.finish(conformer.conform(delivery, known, feed));
    } catch (DamagedTableException master) {
      stage.discard();
      String reason = LaterRetry.reason(String.valueOf(master.getMessage()));
      versions.add(StagedVersion.failed(file, basedOn, reason).held(reason));
      return;
    } catch (PlatformFault | UncheckedIOException | CancellationException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("Interrupted while reading " + file.path());
      }
      stage.discard();
      versions.add(StagedVersion.failed(file, basedOn, reason(file, e)));
      return;
    }
    List<Target> targets =
        result.sheets().stream()
            .flatMap(sheet -> Stream.of(sheet.target(), sheet.rawTarget()))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (result.held() != null) {
      stage.discard();
      versions.add(
          new StagedVersion(
              file,
              basedOn,
              StagedVersion.Outcome.HELD,
              result.held(),
              null,
              targets,
              result.events()));
      return;
    }
    stage.keep(result, staging);
    for (Target target : targets) {
      for (BusinessColumn column : target.columns()) {
        known(target.table()).putIfAbsent(column.name(), column.type());
      }
    }
    versions.add(
        new StagedVersion(
            file,
            basedOn,
            StagedVersion.Outcome.LOADABLE,
            null,
            VersionSummarizer.of(file, result, config, stage, feed),
            targets,
            result.events()));
  }

  Bundle finish() {
    return new Bundle(List.copyOf(versions), staging.finish(), startedAt);
  }

  private Map<String, ColumnType> known(String table) {
    return PlatformFault.ifCallFails(
        () -> columns.computeIfAbsent(table, name -> new LinkedHashMap<>(existing.of(name))));
  }

  /** A bug in Sheetberg fails only the file that triggers it, and the job goes on. */
  private static String reason(FileVersion file, Throwable failure) {
    if (failure instanceof UnreadableFileException) {
      return String.valueOf(failure.getMessage());
    }
    LOG.error("Cannot read {}", file.path(), failure);
    return "Sheetberg met an error of its own in this file ("
        + failure.getClass().getSimpleName()
        + "). Please report it with the log; saving the file in another format may get round it.";
  }
}
