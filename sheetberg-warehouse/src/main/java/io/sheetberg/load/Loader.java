package io.sheetberg.load;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import io.sheetberg.aws.SecretsManager;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.FileVersion;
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
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads files, from a landing area or the archive, into staged data files. It decides nothing.
 * Thread-safe.
 */
public final class Loader implements AutoCloseable {
  /** Files fetched and archived ahead of the one being read, which hides the store's latency. */
  private static final int AHEAD = 16;

  private final Warehouse warehouse;
  private final Archive archive;
  private final Secrets secrets;
  private final Map<String, Store> areas = new ConcurrentHashMap<>();
  private final ExecutorService fetchers = Threads.pool("fetch", AHEAD);
  private final ExecutorService sheetReaders =
      Threads.pool("sheet", Runtime.getRuntime().availableProcessors());
  private volatile boolean isStuck;

  /**
   * A file's bytes, or else what stands for its reading; neither if it has changed or gone.
   *
   * @param archiving goes on while the file is read, so that no core waits for the store
   */
  private record Fetched(
      FileVersion receipt,
      long basedOn,
      @Nullable TemporaryFile copy,
      @Nullable StagedVersion unread,
      Future<?> archiving) {

    Fetched(
        FileVersion receipt,
        long basedOn,
        @Nullable TemporaryFile copy,
        @Nullable StagedVersion unread) {
      this(receipt, basedOn, copy, unread, Futures.immediateVoidFuture());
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
    this.secrets = new SecretsManager();
  }

  /** Reads delivered files. One that has changed or gone since it was listed is left out. */
  public Bundle readDelivered(Config config, List<FileTask> tasks) {
    TableCache tables = new TableCache(warehouse);
    KnownColumns known =
        name ->
            tables.table(name).map(t -> RecordTables.businessColumns(t.schema())).orElse(Map.of());
    String note = CrashCounter.begin(warehouse.store(), tasks, config.fingerprint());
    Bundle bundle;
    try {
      bundle = read(config, tables, known, tasks, this::fetch);
    } catch (RuntimeException e) {
      if (!isStuck) {
        withoutInterrupt(() -> warehouse.store().delete(note));
      }
      throw e;
    }
    warehouse.store().delete(note);
    return bundle;
  }

  /** Reads archived versions, of different paths, into the given columns. */
  public Bundle readArchived(
      Config config, TableCache tables, KnownColumns known, List<FileVersion> receipts) {
    return read(
        config,
        tables,
        known,
        receipts,
        receipt ->
            new Fetched(receipt, 0, archive.fetch(Objects.requireNonNull(receipt.sha256())), null));
  }

  /** Counts the reading in progress as a death, however it ends. */
  public void giveUp() {
    isStuck = true;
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
    Secrets guarded =
        id -> PlatformFault.ifCallFails(() -> Optional.ofNullable(secrets.secret(id))).orElse(null);
    BundleBuilder builder =
        new BundleBuilder(config, new FileConformer(config, guarded, sheetReaders), tables, known);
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
            builder.read(next.receipt(), next.basedOn(), copy);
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

  private Fetched fetch(FileTask task) {
    TemporaryFile copy = TemporaryFile.create();
    Fetched fetched = null;
    try {
      fetched = fetch(task, copy);
      return fetched;
    } catch (UnreadableFileException e) {
      FileVersion receipt = task.receipt(null);
      return unread(StagedVersion.failed(receipt, task.basedOn(), String.valueOf(e.getMessage())));
    } finally {
      if (fetched == null || fetched.copy() == null) {
        copy.close();
      }
    }
  }

  private Fetched fetch(FileTask task, TemporaryFile copy) {
    Limits.FILE_BYTES.check(task.file().size());
    if (!areas.computeIfAbsent(task.area(), Store::at).download(task.file(), copy.path())) {
      return new Fetched(task.receipt(null), task.basedOn(), null, null);
    }
    String sha256 = Archive.sha256(copy);
    FileVersion receipt = task.receipt(sha256);
    if (sha256.equals(task.settledSha256())) {
      return unread(StagedVersion.unchanged(receipt, task.basedOn()));
    }
    if (task.deaths() >= CrashCounter.MOST_DEATHS) {
      archive.keep(sha256, copy);
      return unread(
          StagedVersion.failed(
              receipt,
              task.basedOn(),
              "Reading this file ran its worker out of memory or time, three times over."
                  + " Split it, or give the job more memory and run `sheetberg replay --file`."));
    }
    Future<?> archiving = fetchers.submit(() -> archive.keep(sha256, copy));
    return new Fetched(receipt, task.basedOn(), copy, null, archiving);
  }

  private static Fetched unread(StagedVersion reading) {
    return new Fetched(reading.receipt(), reading.basedOn(), null, reading);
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

  private static void withoutInterrupt(Runnable action) {
    boolean wasInterrupted = Thread.interrupted();
    try {
      action.run();
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
