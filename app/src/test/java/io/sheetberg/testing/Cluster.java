package io.sheetberg.testing;

import com.google.common.collect.Streams;
import io.sheetberg.job.graph.IngestJob;
import io.sheetberg.settings.JobSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A Flink MiniCluster that runs the job with checkpoints, as a production cluster does. */
public final class Cluster implements AutoCloseable {
  private final MiniCluster flink;
  private final Path state;

  public Cluster(Path state) throws Exception {
    this.state = state;
    Configuration options = new Configuration();
    options.set(RestOptions.BIND_PORT, "0");
    options.set(RestOptions.BIND_ADDRESS, "127.0.0.1");
    options.set(JobManagerOptions.BIND_HOST, "127.0.0.1");
    options.set(CheckpointingOptions.MAX_RETAINED_CHECKPOINTS, 1000);
    options.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    flink =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(options)
                .setCommonBindAddress("127.0.0.1")
                .setNumSlotsPerTaskManager(8)
                .build());
    flink.start();
  }

  /** Polls with a limit that only a fault reaches. */
  public static ConditionFactory eventually() {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(2))
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(200));
  }

  /**
   * Submits the job.
   *
   * @param restore a checkpoint or savepoint, or null for no state
   */
  public Job start(JobSpec job, int parallelism, String restore) throws Exception {
    Configuration options = new Configuration();
    options.set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    options.set(PipelineOptions.GENERIC_TYPES, false);
    options.set(PipelineOptions.AUTO_GENERATE_UIDS, false);
    options.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMillis(500));
    options.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, state.toUri().toString());

    options.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    options.set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay");
    options.set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, Integer.MAX_VALUE);
    options.set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ofMillis(100));
    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(options);
    IngestJob.define(environment, job);
    JobGraph graph = environment.getStreamGraph().getJobGraph();
    if (restore != null) {
      graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(restore));
    }
    flink.submitJob(graph).get();
    return new Job(graph.getJobID());
  }

  @Override
  public void close() throws Exception {
    flink.close();
  }

  /** A job on the cluster. Closing it cancels it. */
  public final class Job implements AutoCloseable {
    private final JobID id;

    private Job(JobID id) {
      this.id = id;
    }

    /** Takes a checkpoint once the job is running, and returns its location. */
    public String checkpoint() {
      return eventually()
          .ignoreExceptions()
          .until(() -> flink.triggerCheckpoint(id).get(), path -> true);
    }

    /** What caps the application's parallelism on Managed Flink. */
    public int smallestMaxParallelism() throws Exception {
      return Streams.stream(flink.getExecutionGraph(id).get().getVerticesTopologically())
          .mapToInt(vertex -> vertex.getMaxParallelism())
          .min()
          .orElseThrow();
    }

    public String savepoint() {
      String folder = state.toUri().toString();
      return eventually()
          .ignoreExceptions()
          .until(
              () -> flink.triggerSavepoint(id, folder, false, SavepointFormatType.CANONICAL).get(),
              path -> true);
    }

    @Override
    public void close() throws Exception {
      flink.cancelJob(id).get();
      flink.requestJobResult(id).get(2, TimeUnit.MINUTES);
    }
  }
}
