package io.sheetberg.job.sink;

import io.sheetberg.aws.AccessDenied;
import io.sheetberg.job.source.ReadResult;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.support.Json;
import java.util.Objects;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.interceptor.Context;

/**
 * The one task that commits. It does so as files are read, not at checkpoints, and has no state:
 * the ledger says what is done, and whatever a failure loses is found again in the landing area.
 * Flink's thread only passes results on, and never waits.
 */
public record CommitSink(JobSpec job) implements Sink<byte[]> {
  @Override
  public SinkWriter<byte[]> createWriter(WriterInitContext context) {
    // Every result goes to the first subtask, also if an autoscaler has started others.
    if (context.getTaskInfo().getIndexOfThisSubtask() > 0) {
      return new Writer(null);
    }
    return new Writer(
        new Committer(
            job,
            new Metrics(context.metricGroup()),
            failure ->
                context
                    .getMailboxExecutor()
                    .execute(
                        () -> {
                          throw forFlink(failure);
                        },
                        "A commit failed")));
  }

  private record Writer(@Nullable Committer committer) implements SinkWriter<byte[]> {
    @Override
    public void write(byte[] result, Context unused) {
      Objects.requireNonNull(committer).add(Json.read(result, ReadResult.class));
    }

    /** The input of a job that ends does so only after the committer has finished. */
    @Override
    public void flush(boolean isEndOfInput) {}

    @Override
    public void close() {
      if (committer != null) {
        committer.close();
      }
    }
  }

  /**
   * When a permission is missing, {@code ingest} fails at once. A job that watches keeps restarting
   * until it is granted.
   */
  private RuntimeException forFlink(Throwable failure) {
    return !job.isWatching() && AccessDenied.caused(failure)
        ? new SuppressRestartsException(failure)
        : new IllegalStateException(failure.getMessage(), failure);
  }
}
