package io.sheetberg.job.discovery;

import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.settings.JobSpec;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Hears from a job that runs in the same process. On a cluster, nobody listens. */
public class Progress {
  private static final Map<String, Progress> LISTENERS = new ConcurrentHashMap<>();
  private static final Progress NOBODY = new Progress();

  public static Progress of(JobSpec job) {
    return LISTENERS.getOrDefault(job.id(), NOBODY);
  }

  public void listenTo(JobSpec job) {
    LISTENERS.put(job.id(), this);
  }

  /** A listing has found so many further files to read. */
  public void found(int files) {}

  /** A worker has read so many files. */
  public void read(int files) {}

  /** A commit has given these files their verdicts. */
  public void committed(List<FileEntry> decided) {}

  /** A fault is about to make the job start again. */
  public void restarting(Throwable failure) {}

  /** Something that a person should know, and that belongs to no file's entry. */
  public void notice(String message) {}
}
