package io.sheetberg.job.sink;

import io.sheetberg.contract.Config;
import io.sheetberg.job.source.ConfigCache;
import io.sheetberg.job.source.ReadResult;
import io.sheetberg.job.source.WorkOrder;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.load.ArchiveRead;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.CrashCounter;
import io.sheetberg.load.PendingColumns;
import io.sheetberg.load.StagedVersion;
import io.sheetberg.support.Threads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;

/** Has workers read archived files, with the time-outs and crash counts of delivered ones. */
record RemoteArchiveReads(WorkOrders orders, CrashCounter crashCounts, ConfigCache configs)
    implements ArchiveReads {
  @Override
  public Bundle readArchived(
      Config config, TableCache tables, PendingColumns columns, List<FileVersion> files) {
    long startedAt = System.currentTimeMillis();
    Map<String, StagedVersion> versions = new HashMap<>();
    List<Future<ReadResult>> results = new ArrayList<>();
    List<FileVersion> together = new ArrayList<>();
    for (FileVersion file : files) {
      int crashes = crashCounts.crashes(CrashCounter.name(file.path(), file.token(), config));
      if (CrashCounter.isGivenUp(crashes)) {
        versions.put(file.path(), StagedVersion.failed(file, 0, CrashCounter.REASON));
      } else if (CrashCounter.isSuspect(crashes)) {
        results.add(place(config, new ArchiveRead(List.of(file), columns.pending()), crashes));
      } else {
        together.add(file);
      }
    }
    if (!together.isEmpty()) {
      results.add(place(config, new ArchiveRead(together, columns.pending()), 0));
    }
    List<StagedFile> staged = new ArrayList<>();
    for (Future<ReadResult> result : results) {
      Bundle bundle = Threads.await(result).bundle();
      bundle.readings().forEach(version -> versions.put(version.path(), version));
      staged.addAll(bundle.files());
    }
    return new Bundle(
        files.stream().map(file -> Objects.requireNonNull(versions.get(file.path()))).toList(),
        staged,
        startedAt);
  }

  @Override
  public int parallelism() {
    return orders.workers();
  }

  private Future<ReadResult> place(Config config, ArchiveRead read, int crashes) {
    String text = configs.textOf(config);
    return orders.place(number -> new WorkOrder(number, text, read, null, crashes));
  }
}
