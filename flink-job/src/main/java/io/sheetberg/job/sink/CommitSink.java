package io.sheetberg.job.sink;

import io.sheetberg.aws.AccessDenied;
import io.sheetberg.job.source.ReadResult;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.support.Json;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * The one task that commits. It does so as files are read, not at checkpoints, and has no state:
 * the ledger says what is done, and whatever a failure loses is found again in the landing area.
 */
public record CommitSink(JobSpec job) implements Sink<byte[]> {
  @Override
  public SinkWriter<byte[]> createWriter(WriterInitContext context) {
    ReorderBuffer reorderBuffer = new ReorderBuffer();
    Committer committer =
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
                        "A commit failed"));
    return new SinkWriter<>() {
      @Override
      public void write(byte[] result, Context unused) throws InterruptedException {
        for (ReadResult due : reorderBuffer.offer(Json.read(result, ReadResult.class))) {
          committer.add(due);
        }
      }

      @Override
      public void flush(boolean isEndOfInput) {
        if (isEndOfInput) {
          try {
            committer.finish();
          } catch (RuntimeException e) {
            throw forFlink(e);
          }
        }
      }

      @Override
      public void close() {
        committer.close();
      }
    };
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
