package io.sheetberg.cli;

import io.sheetberg.contract.Config;
import io.sheetberg.job.graph.IngestJob;
import io.sheetberg.job.graph.LocalJob;
import io.sheetberg.settings.JobSpec;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs the job in this process until it ends or the user ends it. */
record JobRun(JobSpec job, RunConsole console) {
  private static final int INTERRUPTED = 130;

  int run(Config config, int parallelism) throws Exception {
    CompletableFuture<Integer> status = new CompletableFuture<>();
    try (LocalJob local = new LocalJob(job, parallelism)) {
      Exit.onSignal(() -> stop(local, status));
      try {
        IngestJob.prepare(job, config);
        if (job.isWatching()) {
          Scratch.keepFresh();
          Warmup.readAndCommit();
        } else {
          CompletableFuture<?> unused = CompletableFuture.runAsync(Warmup::read);
        }
        console.start();
        local.run();
        status.complete(console.finish());
      } catch (CancellationException e) {
        console.stopped();
        status.complete(job.isWatching() ? Sheetberg.DONE : INTERRUPTED);
      } finally {
        status.complete(Sheetberg.PLATFORM_FAILED);
      }
      return status.join();
    }
  }

  /** Any moment is a safe one to stop at; cancelling first only saves work for the next run. */
  private static int stop(LocalJob local, CompletableFuture<Integer> status) {
    local.cancel();
    return status.completeOnTimeout(INTERRUPTED, 15, TimeUnit.SECONDS).join();
  }
}
