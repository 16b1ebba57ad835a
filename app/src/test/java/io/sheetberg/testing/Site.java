package io.sheetberg.testing;

import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.job.graph.IngestJob;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.DiscoveryState;
import io.sheetberg.ledger.DiscoveryStates;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.FileTask;
import io.sheetberg.load.Loader;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;

/** A landing folder, a configuration and a warehouse. Tables are read with Iceberg's own reader. */
public final class Site implements AutoCloseable {
  private final Path root;
  private final Warehouse warehouse;
  private long clock = 1_700_000_000_000L;

  public Site(Path root) {
    this.root = root;
    Faults.install(Faults.Hook.NONE);
    write(landing().resolve(".keep"), "");
    configure("");
    IngestJob.prepare(job(null), settings().config());
    warehouse = Warehouse.open(settings().warehouse());
  }

  public Path landing() {
    return root.resolve("landing");
  }

  public Path configFile() {
    return root.resolve("sheetberg.yaml");
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public void configure(String yaml) {
    write(
        configFile(),
        "landing: landing\nwarehouse: lake\n" + Faults.catalog(root.resolve("lake")) + yaml);
  }

  public Settings settings() {
    return Settings.load(configFile().toString(), null);
  }

  public JobSpec job(Duration interval) {
    return settings().job(settings().areas(null), interval);
  }

  /** Puts a file in the landing folder, newer than all before it. */
  public void drop(String path, String content) {
    write(landing().resolve(path), content);
    touch(path, clock += 1000);
  }

  public void touch(String path, long modifiedAt) {
    try {
      Files.setLastModifiedTime(landing().resolve(path), FileTime.fromMillis(modifiedAt));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void delete(String path) {
    try {
      Files.deleteIfExists(landing().resolve(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Drops a file and loads it. */
  public void deliver(String path, String content) {
    drop(path, content);
    load(path);
  }

  /** Loads files as one bundle: what the job does, without starting Flink. */
  public void load(String... paths) {
    commit(read(paths));
  }

  /** What a worker does. */
  public Bundle read(String... paths) {
    return read(tasks(paths));
  }

  public Bundle read(List<FileTask> tasks) {
    try (Loader loader = new Loader(warehouse)) {
      return loader.readDelivered(settings().config(), tasks);
    }
  }

  /** What a listing hands out. */
  public List<FileTask> tasks(String... paths) {

    String area = settings().areas(null).get(0).location();
    List<FileTask> tasks = new ArrayList<>();
    try (Store store = Store.at(area);
        DiscoveryStates marks = new DiscoveryStates()) {
      marks.refresh(warehouse);
      for (String path : paths) {
        DiscoveryState mark = marks.of(path);
        String settled = mark.isRetriedBy(settings().config().fingerprint()) ? "" : mark.sha256();
        tasks.add(
            new FileTask(
                area, store.find(path).orElseThrow(), path, false, mark.generation(), settled, 0));
      }
    }
    return tasks;
  }

  /** What the coordinator does. */
  public void commit(Bundle... bundles) {
    try (Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      coordinator.load(settings().config(), List.of(bundles), List.of());
    }
  }

  /** Runs a command of the command line. */
  public CommandResult run(String... arguments) {
    String[] all =
        Stream.concat(Arrays.stream(arguments), Stream.of("--config", configFile().toString()))
            .toArray(String[]::new);
    return CommandResult.of(all);
  }

  public Table table(String name) {
    return warehouse.table(name).orElseThrow();
  }

  /** Some columns of every row, joined by {@code |} and sorted; none if there is no such table. */
  public List<String> rows(String name, String... columns) {
    List<String> rows = new ArrayList<>();
    for (Table table : warehouse.table(name).stream().toList()) {
      try (CloseableIterable<Record> records = IcebergGenerics.read(table).build()) {
        for (Record record : records) {
          rows.add(
              String.join(
                  "|",
                  Arrays.stream(columns).map(c -> String.valueOf(record.getField(c))).toList()));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    rows.sort(null);
    return rows;
  }

  public List<String> statuses() {
    return rows("ingest_files", "source_file", "status");
  }

  @Override
  public void close() {
    Faults.install(Faults.Hook.NONE);
    warehouse.close();
  }

  private void write(Path file, String content) {
    try {
      Files.createDirectories(file.getParent());
      Path draft = Files.writeString(root.resolve("draft"), content);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
