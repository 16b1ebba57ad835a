package io.sheetberg.job.sink;

import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** Counts files and rows as they are committed. */
public final class Metrics {
  /** Managed Flink sends CloudWatch the metrics of this group alone. */
  public static final String GROUP = "kinesisanalytics";

  private final Map<FileStatus, Counter> files = new EnumMap<>(FileStatus.class);
  private final Counter rowsValid;
  private final Counter rowsInvalid;
  private final AtomicInteger filesLate = new AtomicInteger();

  Metrics(MetricGroup operator) {
    MetricGroup group = operator.addGroup(GROUP);
    files.put(FileStatus.LOADED, group.counter("filesLoaded"));
    files.put(FileStatus.DUPLICATE, group.counter("filesDuplicate"));
    files.put(FileStatus.HELD, group.counter("filesHeld"));
    files.put(FileStatus.FAILED, group.counter("filesFailed"));
    rowsValid = group.counter("rowsValid");
    rowsInvalid = group.counter("rowsInvalid");
    group.gauge("filesLate", filesLate::get);
  }

  /** Notes how many files are overdue now. */
  void late(int files) {
    filesLate.set(files);
  }

  /** Counts the verdicts of one commit. */
  void committed(List<FileEntry> decided) {
    for (FileEntry entry : decided) {
      Counter counter = files.get(entry.status());
      if (counter != null) {
        counter.inc();
        if (entry.status() == FileStatus.LOADED) {
          rowsValid.inc(entry.rowsValid());
          rowsInvalid.inc(entry.rowsInvalid());
        }
      }
    }
  }
}
