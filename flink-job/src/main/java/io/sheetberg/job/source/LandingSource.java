package io.sheetberg.job.source;

import io.sheetberg.settings.JobSpec;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * Finds new and changed files and reads them into data files. Each record is a {@link ReadResult}
 * in JSON. Flink's {@code FileSource} would miss an overwritten path, and keep every path in its
 * state.
 */
public record LandingSource(JobSpec job) implements Source<byte[], Assignment, String> {
  @Override
  public Boundedness getBoundedness() {
    return job.isWatching() ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<byte[], Assignment> createReader(SourceReaderContext context) {
    return new LandingSourceReader(job, context);
  }

  @Override
  public SplitEnumerator<Assignment, String> createEnumerator(
      SplitEnumeratorContext<Assignment> context) {
    return new LandingEnumerator(job, context, job.configText());
  }

  @Override
  public SplitEnumerator<Assignment, String> restoreEnumerator(
      SplitEnumeratorContext<Assignment> context, String lastGoodConfig) {
    return new LandingEnumerator(job, context, job.configLocation() == null ? "" : lastGoodConfig);
  }

  @Override
  public SimpleVersionedSerializer<Assignment> getSplitSerializer() {
    return new JsonState<>(Assignment.class);
  }

  @Override
  public SimpleVersionedSerializer<String> getEnumeratorCheckpointSerializer() {
    return new JsonState<>(String.class);
  }
}
