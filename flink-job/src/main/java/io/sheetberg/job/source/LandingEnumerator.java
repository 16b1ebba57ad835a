package io.sheetberg.job.source;

import io.sheetberg.job.discovery.Discovery;
import io.sheetberg.job.discovery.DiscoveryLoop;
import io.sheetberg.job.discovery.Progress;
import io.sheetberg.settings.JobSpec;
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
  private final JobSpec job;
  private final SplitEnumeratorContext<Assignment> context;
  private String configText;
  private Backlog backlog = new Backlog();
  private @Nullable DiscoveryLoop discovery;
  private boolean isLastRound;

  LandingEnumerator(JobSpec job, SplitEnumeratorContext<Assignment> context, String configText) {
    this.job = job;
    this.context = context;
    this.configText = configText;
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
                  unlessRestarted(own, () -> isLastRound = true);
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
    WorkRequest free = (WorkRequest) event;
    if (discovery != null) {
      discovery.release(free.unread());
    }
    backlog.free(subtask, free.lane());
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
    backlog = new Backlog();
    isLastRound = false;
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
    backlog.add(round, context.currentParallelism());
    round.notices().forEach(notice -> Progress.of(job).notice(notice.message()));
    Progress.of(job).found(round.due().size());
  }

  private void assign() {
    // While a subtask is missing, the job is starting or on its way to a restart.
    if (context.registeredReaders().size() < context.currentParallelism()) {
      return;
    }
    backlog.assign(context::assignSplit);
    if (isLastRound) {
      context.registeredReaders().keySet().forEach(context::signalNoMoreSplits);
      isLastRound = false;
    } else if (discovery != null && backlog.isDone()) {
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
