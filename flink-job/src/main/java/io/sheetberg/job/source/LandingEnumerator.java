package io.sheetberg.job.source;

import io.sheetberg.job.discovery.Discovery;
import io.sheetberg.job.discovery.DiscoveryLoop;
import io.sheetberg.job.discovery.Progress;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/**
 * The source's enumerator. Every task of the job is in one failover region, so after any failure
 * all work in flight is lost together; the enumerator then forgets it too, and starts again from
 * the ledger. Its only state is the last good configuration.
 */
final class LandingEnumerator implements SplitEnumerator<Assignment, String> {
  /** How often an idle committer hears that no file is due. */
  private static final Duration CAUGHT_UP_INTERVAL = Duration.ofMinutes(1);

  private final JobSpec job;
  private final SplitEnumeratorContext<Assignment> context;
  private String configText;
  private Backlog backlog;
  private @Nullable DiscoveryLoop discovery;
  private Instant nextCaughtUp = Instant.MIN;

  LandingEnumerator(JobSpec job, SplitEnumeratorContext<Assignment> context, String configText) {
    this.job = job;
    this.context = context;
    this.configText = configText;
    this.backlog = new Backlog(context.currentParallelism());
  }

  @Override
  public void start() {}

  @Override
  public void addReader(int subtask) {
    if (discovery == null) {
      Backlog own = backlog;
      discovery =
          new DiscoveryLoop(
              job,
              configText,
              new DiscoveryLoop.Listener() {
                @Override
                public void found(Discovery.Round round) {
                  unlessRestarted(own, () -> plan(round));
                }

                @Override
                public void finished() {
                  unlessRestarted(own, () -> own.end(configText));
                }

                @Override
                public void failed(Throwable failure) {
                  unlessRestarted(
                      own,
                      () -> {
                        throw new IllegalStateException(failure.getMessage(), failure);
                      });
                }
              });
    }
  }

  @Override
  public void handleSourceEvent(int subtask, SourceEvent event) {
    if (event instanceof WorkRequest request) {
      if (discovery != null) {
        discovery.release(request.unread());
      }
      backlog.free(request.process(), subtask, request.lane());
    } else if (event instanceof CommitterLink.Committed committed) {
      committed.lanes().forEach(backlog::committed);
    } else if (event instanceof CommitterLink.Ordered ordered) {
      backlog.add(Json.read(ordered.json(), WorkOrder.class));
    } else if (event instanceof CommitterLink.Finished) {
      context.registeredReaders().keySet().forEach(context::signalNoMoreSplits);
    }
    assign();
  }

  @Override
  public void handleSplitRequest(int subtask, @Nullable String host) {
    throw new UnsupportedOperationException("Workers ask for work by lane");
  }

  /** Flink calls this for each subtask that it restarts, before any of them runs again. */
  @Override
  public void addSplitsBack(List<Assignment> lost, int subtask) {
    close();
    backlog = new Backlog(context.currentParallelism());
  }

  @Override
  public String snapshotState(long checkpoint) {
    return configText;
  }

  @Override
  public void close() {
    if (discovery != null) {
      discovery.close();
      discovery = null;
    }
  }

  private void plan(Discovery.Round round) {
    configText = round.configText();
    if (job.isWatching() && context.registeredReaders().containsKey(0)) {
      context.sendEventToSourceReader(0, round.uncommitted());
    }
    backlog.add(round);
    if (job.isWatching()
        && round.uncommitted().count() == 0
        && Instant.now().isAfter(nextCaughtUp)) {
      backlog.caughtUp(configText);
      nextCaughtUp = Instant.now().plus(CAUGHT_UP_INTERVAL);
    }
    round.notices().forEach(notice -> Progress.of(job).notice(notice.message()));
    Progress.of(job).found(round.due().size());
  }

  private void assign() {
    // While a subtask is missing, the job is starting or on its way to a restart.
    if (context.registeredReaders().size() < context.currentParallelism()) {
      return;
    }
    backlog.assign(context::assignSplit);
    if (discovery != null && backlog.isDone()) {
      discovery.allRead(backlog.rounds());
    }
  }

  private void unlessRestarted(Backlog own, Runnable action) {
    context.runInCoordinatorThread(
        () -> {
          if (own == backlog) {
            action.run();
            assign();
          }
        });
  }
}
