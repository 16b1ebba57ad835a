package io.sheetberg.job.source;

import io.sheetberg.settings.JobSpec;
import io.sheetberg.support.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReaderContext;

/**
 * The committer's way to the enumerator. A Flink graph has no edge back to its source, but slot
 * sharing puts a worker in the committer's process, and any worker can send the enumerator events.
 */
public final class CommitterLink implements AutoCloseable {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

  /** For each job in this process, the context of one of its workers. */
  private static final Map<String, SourceReaderContext> SENDERS = new HashMap<>();

  private final String job;
  private volatile boolean isClosed;

  /** What the committer tells the enumerator. */
  sealed interface Message extends SourceEvent {}

  /** So many further results have left the committer's memory. */
  record Committed(List<Ticket.Lane> lanes) implements Message {}

  /** A {@link WorkOrder}, in JSON. */
  record Ordered(String json) implements Message {}

  /** The committer of a job that ends needs the workers no more. */
  record Finished() implements Message {}

  public CommitterLink(JobSpec job) {
    this.job = job.id();
  }

  public void committed(List<ReadResult> results) {
    send(new Committed(results.stream().map(result -> result.ticket().lane()).toList()));
  }

  public void order(WorkOrder order) {
    send(new Ordered(Json.text(order)));
  }

  /** How many workers the job has. */
  public int workers() {
    return awaitSender().currentParallelism();
  }

  public void finished() {
    send(new Finished());
  }

  /** A committer's thread that outlives its task must not speak for the next one. */
  @Override
  public void close() {
    isClosed = true;
  }

  static void offer(JobSpec job, SourceReaderContext sender) {
    synchronized (SENDERS) {
      SENDERS.put(job.id(), sender);
      SENDERS.notifyAll();
    }
  }

  static void withdraw(JobSpec job, SourceReaderContext sender) {
    synchronized (SENDERS) {
      SENDERS.remove(job.id(), sender);
    }
  }

  private void send(Message message) {
    SourceReaderContext sender = awaitSender();
    if (isClosed) {
      throw new CancellationException("The committer has been closed");
    }
    sender.sendSourceEventToCoordinator(message);
  }

  private SourceReaderContext awaitSender() {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    synchronized (SENDERS) {
      while (!SENDERS.containsKey(job)) {
        if (System.nanoTime() >= deadline) {
          throw new IllegalStateException(
              "No worker shares the committer's slot. Leave the job in one slot sharing group.");
        }
        try {
          TimeUnit.NANOSECONDS.timedWait(SENDERS, deadline - System.nanoTime());
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new CancellationException("Interrupted");
        }
      }
      return SENDERS.get(job);
    }
  }
}
