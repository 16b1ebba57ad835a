package io.sheetberg.load;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import io.sheetberg.archive.Archive;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.MasterTables;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.ledger.entry.LaterRetry;
import io.sheetberg.load.staging.PlatformFault;
import io.sheetberg.store.Store;
import io.sheetberg.support.Threads;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads files, from a landing area or the archive, into staged data files. It decides nothing.
 * Thread-safe.
 */
public final class Loader implements ArchiveReads, AutoCloseable {
  /** Files fetched and archived ahead of the one being read, which hides the store's latency. */
  private static final int AHEAD = 16;

  private final Warehouse warehouse;
  private final Archive archive;
  private final Secrets secrets;
  private final Map<String, Store> areas = new ConcurrentHashMap<>();
  private final ExecutorService fetchers = Threads.pool("fetch", AHEAD);
  private final ExecutorService sheetReaders =
      Threads.pool("sheet", Runtime.getRuntime().availableProcessors());

  /**
   * A local copy of a file to read, or the result for a file that needs no reading. It has neither
   * if the file has changed or gone since it was listed.
   *
   * @param archiving goes on while the file is read, so that no core waits for the store
   */
  private record Fetched(
      FileVersion version,
      long basedOn,
      @Nullable TemporaryFile copy,
      @Nullable StagedVersion unread,
      Future<?> archiving) {

    Fetched(
        FileVersion version,
        long basedOn,
        @Nullable TemporaryFile copy,
        @Nullable StagedVersion unread) {
      this(version, basedOn, copy, unread, Futures.immediateVoidFuture());
    }

    void release() {
      archiving.cancel(true);
      if (copy != null) {
        copy.close();
      }
    }
  }

  public Loader(Warehouse warehouse) {
    this.warehouse = warehouse;
    this.archive = new Archive(warehouse);
    this.secrets = new WarehouseSecrets(warehouse.store());
  }

  /** Reads delivered files. One that has changed or gone since it was listed is left out. */
  public Bundle readDelivered(Config config, List<FileTask> tasks) {
    TableCache tables = new TableCache(warehouse);
    return read(config, tables, tables.known(), tasks, this::fetch);
  }

  @Override
  public Bundle readArchived(
      Config config, TableCache tables, PendingColumns columns, List<FileVersion> files) {
    return read(config, tables, columns, files, this::fetchArchived);
  }

  /** Reads archived files for a committer elsewhere. */
  public Bundle readArchived(Config config, ArchiveRead read) {
    TableCache tables = new TableCache(warehouse);
    return read(config, tables, read.columns(tables), read.files(), this::fetchArchived);
  }

  @Override
  public int parallelism() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Override
  public void close() {
    Threads.stop(fetchers);
    Threads.stop(sheetReaders);
    areas.values().forEach(Store::close);
  }

  private <T> Bundle read(
      Config config,
      TableCache tables,
      KnownColumns known,
      List<T> files,
      Function<T, Fetched> fetch) {

    MasterTables masters =
        reference -> PlatformFault.ifCallFails(() -> MasterColumns.of(tables, reference));
    BundleBuilder builder =
        new BundleBuilder(
            config, new FileConformer(config, secrets, masters, sheetReaders), tables, known);
    Deque<Future<Fetched>> ahead = new ArrayDeque<>();
    Iterator<T> rest = files.iterator();
    try {
      while (rest.hasNext() || !ahead.isEmpty()) {
        while (rest.hasNext() && ahead.size() < AHEAD) {
          T file = rest.next();
          ahead.add(fetchers.submit(() -> fetch.apply(file)));
        }
        Fetched next = Threads.await(ahead.remove());
        try {
          TemporaryFile copy = next.copy();
          if (copy != null) {
            builder.read(next.version(), next.basedOn(), copy, fetchers);
          } else if (next.unread() != null) {
            builder.add(next.unread());
          }
          Threads.await(next.archiving());
        } finally {
          next.release();
        }
      }
      return builder.finish();
    } finally {
      ahead.forEach(Loader::abandon);
    }
  }

  private Fetched fetchArchived(FileVersion version) {
    return archive
        .find(Objects.requireNonNull(version.sha256()))
        .map(copy -> new Fetched(version, 0, copy, null))
        .orElseGet(() -> unread(StagedVersion.failed(version, 0, Archive.LOST)));
  }

  private Fetched fetch(FileTask task) {
    TemporaryFile copy = TemporaryFile.create();
    Fetched fetched = null;
    try {
      fetched = fetch(task, copy);
      return fetched;
    } catch (UnreadableFileException e) {
      FileVersion version = task.version(null);
      String cause = String.valueOf(e.getMessage());
      // Only the store's refusal can end without a change to the file.
      String reason = e.getCause() == null ? cause : LaterRetry.reason(cause);
      return unread(StagedVersion.failed(version, task.basedOn(), reason));
    } finally {
      if (fetched == null || fetched.copy() == null) {
        copy.close();
      }
    }
  }

  private Fetched fetch(FileTask task, TemporaryFile copy) {
    Limits.FILE_BYTES.check(task.file().size());
    if (!areas.computeIfAbsent(task.area(), Store::at).download(task.file(), copy.path())) {
      return new Fetched(task.version(null), task.basedOn(), null, null);
    }
    String sha256 = Archive.sha256(copy);
    FileVersion version = task.version(sha256);
    if (sha256.equals(task.settledSha256())) {
      return unread(StagedVersion.unchanged(version, task.basedOn()));
    }
    if (CrashCounter.isGivenUp(task.crashes())) {
      archive.keep(sha256, copy);
      return unread(StagedVersion.failed(version, task.basedOn(), CrashCounter.REASON));
    }
    Future<?> archiving = fetchers.submit(() -> archive.keep(sha256, copy));
    return new Fetched(version, task.basedOn(), copy, null, archiving);
  }

  private static Fetched unread(StagedVersion result) {
    return new Fetched(result.file(), result.basedOn(), null, result);
  }

  private static void abandon(Future<Fetched> fetch) {
    if (!fetch.cancel(true)) {
      try {
        Objects.requireNonNull(Futures.getUnchecked(fetch)).release();
      } catch (UncheckedExecutionException alreadyTidied) {
        // A fetch that fails removes its own copy.
      }
    }
  }
}
