package io.sheetberg.job.discovery;

import io.sheetberg.aws.EventQueue;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.support.Threads;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** The locations that the areas' event queues have named, gathered on a thread for each queue. */
final class EventQueueListener implements AutoCloseable {
  private final ExecutorService threads;
  private Set<String> locations = new HashSet<>();
  private @Nullable Throwable failure;

  EventQueueListener(List<ResolvedArea> areas) {
    List<String> queues =
        areas.stream().map(ResolvedArea::queue).filter(Objects::nonNull).distinct().toList();
    threads = Threads.pool("events", Math.max(1, queues.size()));
    queues.forEach(url -> threads.execute(() -> listen(url)));
  }

  /** Takes the hints so far, and waits at most so long for a first one. */
  synchronized Set<String> take(long millis) throws InterruptedException {
    long deadline = System.currentTimeMillis() + millis;
    for (long left = millis;
        left > 0 && locations.isEmpty() && failure == null;
        left = deadline - System.currentTimeMillis()) {
      wait(left);
    }
    if (failure != null) {
      throw new IllegalStateException(failure.getMessage(), failure);
    }
    Set<String> taken = locations;
    locations = new HashSet<>();
    return taken;
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private void listen(String url) {
    try (EventQueue queue = new EventQueue(url)) {
      while (!threads.isShutdown()) {
        add(queue.receive());
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private synchronized void add(Set<String> named) {
    locations.addAll(named);
    notifyAll();
  }

  private synchronized void fail(Throwable cause) {
    failure = cause;
    notifyAll();
  }
}
