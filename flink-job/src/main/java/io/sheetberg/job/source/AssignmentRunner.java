package io.sheetberg.job.source;

import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.job.discovery.Progress;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.upkeep.TableUpkeep;
import io.sheetberg.load.ArchiveRead;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.CrashCounter;
import io.sheetberg.load.FileTask;
import io.sheetberg.load.Loader;
import io.sheetberg.settings.JobSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Does a worker's assignments. Thread-safe. */
final class AssignmentRunner implements AutoCloseable {
  private final JobSpec job;
  private final Warehouse warehouse;
  private final Loader loader;
  private final ConfigCache configs;
  private volatile boolean isHung;

  AssignmentRunner(JobSpec job) {
    this.job = job;
    this.warehouse = Warehouse.open(job.warehouse());
    this.loader = new Loader(warehouse);
    this.configs = new ConfigCache(job);
  }

  ReadResult run(Assignment assignment) {
    Config config = configs.of(assignment.configText());
    WorkOrder order = assignment.order();
    List<Event> notices = new ArrayList<>(assignment.notices());
    Bundle bundle = new Bundle(List.of(), List.of(), System.currentTimeMillis());
    if (!assignment.tasks().isEmpty()) {
      List<FileTask> tasks = assignment.tasks();
      Stream<String> names =
          tasks.stream().map(task -> CrashCounter.name(task.path(), task.file().token(), config));
      bundle = counted(names, () -> loader.readDelivered(config, tasks));
      Progress.of(job).read(tasks.size());
    } else if (order != null && order.read() != null) {
      ArchiveRead read = order.read();
      Stream<String> names =
          read.files().stream().map(file -> CrashCounter.name(file.path(), file.token(), config));
      bundle = counted(names, () -> loader.readArchived(config, read));
    } else if (order != null && order.upkeep() != null) {
      TableUpkeep upkeep = order.upkeep();
      counted(Stream.of(CrashCounter.name(upkeep)), () -> upkeep.run(warehouse))
          .ifPresent(failure -> notices.add(upkeep.failed(failure)));
    }
    return new ReadResult(
        assignment.ticket(), assignment.configText(), bundle, notices, assignment.sequel());
  }

  /** Makes the work in progress count as a crash, however it ends. */
  void giveUp() {
    isHung = true;
  }

  @Override
  public void close() {
    loader.close();
    warehouse.close();
  }

  private <T> T counted(Stream<String> names, Supplier<T> work) {
    return CrashCounter.counting(warehouse.store(), names.toList(), () -> isHung, work);
  }
}
