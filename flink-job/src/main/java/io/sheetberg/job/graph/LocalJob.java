package io.sheetberg.job.graph;

import io.sheetberg.settings.JobSpec;
import io.sheetberg.support.Threads;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The job on a Flink cluster inside this process. It needs no checkpoints: the ledger is its state.
 */
public final class LocalJob implements AutoCloseable {
  /** Enough for two files to crash a worker as often as {@code CrashCounter} allows. */
  private static final int MOST_RESTARTS = 8;

  private final JobSpec job;
  private final Configuration options;
  private final MiniCluster cluster;
  private final FutureTask<Void> start;
  private final CompletableFuture<Void> cancelled = new CompletableFuture<>();

  /** Begins to start the cluster, and returns at once. */
  public LocalJob(JobSpec job, int parallelism) {
    this.job = job;
    this.options = options(job, parallelism);
    this.cluster = new LocalCluster(options, parallelism);
    this.start =
        new FutureTask<>(
            () -> {
              cluster.start();
              return null;
            });
    new Thread(start, "sheetberg-cluster").start();
  }

  /**
   * Runs the job to its end.
   *
   * @throws CancellationException after {@link #cancel}
   */
  public void run() throws Exception {
    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(options);
    IngestJob.define(environment, job);
    JobGraph graph = environment.getStreamGraph().getJobGraph();
    Threads.await(start);
    cluster.submitJob(graph).get();
    CompletableFuture<?> unused =
        cancelled.thenCompose(none -> cluster.cancelJob(graph.getJobID()));
    JobResult result = cluster.requestJobResult(graph.getJobID()).get();
    // The cluster shuts down while the caller sums up.
    unused = cluster.closeAsync();
    if (cancelled.isDone()) {
      throw new CancellationException("The job was stopped");
    }
    if (result.getSerializedThrowable().isPresent()) {
      throw new ExecutionException(
          result.getSerializedThrowable().get().deserializeError(getClass().getClassLoader()));
    }
  }

  public void cancel() {
    cancelled.complete(null);
  }

  @Override
  public void close() throws Exception {
    Threads.await(start);
    cluster.close();
  }

  private static Configuration options(JobSpec job, int parallelism) {
    Configuration options = new Configuration();
    options.set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    options.set(RestOptions.BIND_ADDRESS, "127.0.0.1");
    options.set(RestOptions.BIND_PORT, "0");
    // The BLOB server would otherwise listen on every interface.
    options.set(JobManagerOptions.BIND_HOST, "127.0.0.1");
    options.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    options.set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ZERO);
    MemorySize network = MemorySize.ofMebiBytes(2 + parallelism / 4);
    options.set(TaskManagerOptions.NETWORK_MEMORY_MIN, network);
    options.set(TaskManagerOptions.NETWORK_MEMORY_MAX, network);
    options.set(ExecutionOptions.BUFFER_TIMEOUT, Duration.ofMillis(10));
    if (job.isWatching()) {
      options.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
      options.set(
          RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_INITIAL_BACKOFF,
          Duration.ofMillis(200));
      options.set(
          RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
          Duration.ofSeconds(30));
    } else {
      options.set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay");
      options.set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, MOST_RESTARTS);
      options.set(
          RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ofMillis(200));
    }
    return options;
  }
}
