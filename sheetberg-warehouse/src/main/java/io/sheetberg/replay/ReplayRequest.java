package io.sheetberg.replay;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Glob;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.store.Store;
import io.sheetberg.support.Json;
import io.sheetberg.support.SetupException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A replay that a command leaves in the warehouse, for a running job to do on its workers. A replay
 * can be repeated, so a job that restarts in the middle of one begins it again.
 *
 * @param configText the contracts to replay under, which the job may not have taken up yet
 */
public record ReplayRequest(
    @JsonProperty("configText") String configText,
    @JsonProperty("table") @Nullable String table,
    @JsonProperty("period") @Nullable String period,
    @JsonProperty("file") @Nullable String file) {
  private static final Logger LOG = LoggerFactory.getLogger(ReplayRequest.class);
  private static final String REQUESTS = Warehouse.OWN_FILES + "replays/";
  private static final String ANSWERS = Warehouse.OWN_FILES + "replayed/";
  private static final String BEGUN = ".begun";

  /** What the job has done: the paths and tables that changed, and why it stopped short, if so. */
  public record Answer(
      @JsonProperty("paths") Set<String> paths,
      @JsonProperty("tables") Set<String> tables,
      @JsonProperty("failure") @Nullable String failure) {}

  public Replay.Filter filter() {
    return new Replay.Filter(table, period, file == null ? null : Glob.path(file));
  }

  /** Leaves the request and waits for its end. It is withdrawn unless a job begins it in time. */
  public Answer send(Store store, Duration timeToBegin) {
    String name = UUID.randomUUID().toString();
    store.write(REQUESTS + name, Json.write(this));
    Instant deadline = Instant.now().plus(timeToBegin);
    Optional<byte[]> answer = Optional.empty();
    while (answer.isEmpty()) {
      if (Instant.now().isAfter(deadline) && store.find(ANSWERS + name + BEGUN).isEmpty()) {
        store.delete(REQUESTS + name);
        throw new SetupException(
            "No running job has taken the replay. Start one, or replay here, without --cluster.");
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
      answer = store.read(ANSWERS + name);
    }
    store.delete(ANSWERS + name);
    store.delete(ANSWERS + name + BEGUN);
    return Json.read(answer.get(), Answer.class);
  }

  /** Does the replays that wait, one after another. */
  public static void serve(
      Warehouse warehouse, ArchiveReads reads, Function<String, Config> configs) {
    Store store = warehouse.store();
    // A folder shows a file that is being written under a name that starts with a dot.
    List<String> names =
        store.list(REQUESTS).stream()
            .map(request -> request.key().substring(REQUESTS.length()))
            .filter(name -> !name.startsWith("."))
            .toList();
    names.forEach(name -> store.write(ANSWERS + name + BEGUN, new byte[0]));
    for (String name : names) {
      store
          .read(REQUESTS + name)
          .map(json -> Json.read(json, ReplayRequest.class).run(warehouse, reads, configs))
          .ifPresent(answer -> store.write(ANSWERS + name, Json.write(answer)));
      store.delete(REQUESTS + name);
    }
  }

  private Answer run(Warehouse warehouse, ArchiveReads reads, Function<String, Config> configs) {
    Set<String> paths = new TreeSet<>();
    try (Coordinator coordinator = new Coordinator(warehouse, reads)) {
      new Replay(warehouse, reads, coordinator, configs.apply(configText))
          .run(filter(), entries -> entries.forEach(entry -> paths.add(entry.path())));
      return new Answer(paths, coordinator.takeChangedTables(), null);
    } catch (RuntimeException e) {
      if (Thread.currentThread().isInterrupted() || e instanceof CancellationException) {
        throw e;
      }
      LOG.warn("A replay has failed", e);
      return new Answer(paths, Set.of(), Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
  }
}
