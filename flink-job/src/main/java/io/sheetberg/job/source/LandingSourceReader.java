package io.sheetberg.job.source;

import io.sheetberg.job.discovery.Progress;
import io.sheetberg.job.discovery.WaitingFiles;
import io.sheetberg.job.source.Ticket.Lane;
import io.sheetberg.load.FileTask;
import io.sheetberg.load.StagedVersion;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.support.Json;
import io.sheetberg.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;

/**
 * The source's reader: a worker. It does each assignment on a thread of its own and emits one small
 * record for it, so a long file never holds up a checkpoint. It has no state: see {@link
 * LandingEnumerator}.
 */
final class LandingSourceReader implements SourceReader<byte[], Assignment> {
  /** An assignment's time-out grows by the job's base time-out for every so many bytes. */
  private static final long BYTES_PER_TIMEOUT = 50 << 20;

  /** Flink loads a job's classes once in each TaskManager. */
  private static final String PROCESS = UUID.randomUUID().toString();

  private final JobSpec job;
  private final SourceReaderContext context;
  private final AssignmentRunner runner;

  private final ExecutorService threads = Threads.pool("read", Lane.values().length);
  private final List<CompletableFuture<Result>> running = new ArrayList<>();
  private CompletableFuture<Void> available = new CompletableFuture<>();
  private boolean isLastAssignment;
  private volatile WaitingFiles waiting = WaitingFiles.NONE;

  private record Result(byte[] json, WorkRequest request) {}

  LandingSourceReader(JobSpec job, SourceReaderContext context) {
    this.job = job;
    this.context = context;
    this.runner = new AssignmentRunner(job);
  }

  @Override
  public void start() {
    if (context.getIndexOfSubtask() == 0) {
      WaitingFiles.showIn(context.metricGroup(), () -> waiting);
    }
    for (Lane lane : Lane.values()) {
      context.sendSourceEventToCoordinator(new WorkRequest(PROCESS, lane, List.of()));
    }
    CommitterLink.offer(job, context);
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    waiting = (WaitingFiles) event;
  }

  @Override
  public void addSplits(List<Assignment> assignments) {
    for (Assignment assignment : assignments) {
      Duration timeout = job.patience().multipliedBy(1 + assignment.bytes() / BYTES_PER_TIMEOUT);
      CompletableFuture<Result> pending =
          CompletableFuture.supplyAsync(() -> run(assignment), threads)
              .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
      running.add(pending);
      CompletableFuture<?> unused = pending.whenComplete((result, failure) -> wake());
    }
  }

  @Override
  public InputStatus pollNext(ReaderOutput<byte[]> output) {
    rearm();
    for (int index = 0; index < running.size(); index++) {
      if (running.get(index).isDone()) {
        Result result = result(running.remove(index));
        output.collect(result.json());
        context.sendSourceEventToCoordinator(result.request());
        return InputStatus.MORE_AVAILABLE;
      }
    }
    return isLastAssignment && running.isEmpty()
        ? InputStatus.END_OF_INPUT
        : InputStatus.NOTHING_AVAILABLE;
  }

  @Override
  public synchronized CompletableFuture<Void> isAvailable() {
    return available;
  }

  @Override
  public void notifyNoMoreSplits() {
    isLastAssignment = true;
    wake();
  }

  @Override
  public List<Assignment> snapshotState(long checkpoint) {
    return List.of();
  }

  @Override
  public void close() {
    CommitterLink.withdraw(job, context);
    Threads.stop(threads);
    runner.close();
  }

  private Result run(Assignment assignment) {
    ReadResult result = runner.run(assignment);
    Set<String> read =
        result.bundle().readings().stream().map(StagedVersion::path).collect(Collectors.toSet());
    List<String> unread =
        assignment.tasks().stream()
            .map(FileTask::path)
            .filter(path -> !read.contains(path))
            .toList();
    return new Result(
        Json.write(result), new WorkRequest(PROCESS, assignment.ticket().lane(), unread));
  }

  private Result result(CompletableFuture<Result> pending) {
    try {
      return pending.join();
    } catch (CompletionException e) {
      Progress.of(job).restarting(e);
      if (e.getCause() instanceof TimeoutException) {
        runner.giveUp();
        throw new IllegalStateException("A worker has hung while reading a file", e);
      }
      throw e;
    }
  }

  private synchronized void wake() {
    available.complete(null);
  }

  private synchronized void rearm() {
    if (available.isDone()) {
      available = new CompletableFuture<>();
    }
  }
}
