package io.sheetberg.cli;

import io.sheetberg.contract.Config;
import io.sheetberg.landing.JobSpec;
import io.sheetberg.pipeline.IngestJob;
import io.sheetberg.pipeline.LocalJob;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs the job in this process until it ends or the user ends it. */
record JobRun(JobSpec job, RunConsole console) {
  private static final int INTERRUPTED = 130;

  int run(Config config, int parallelism) throws Exception {
    CompletableFuture<Integer> status = new CompletableFuture<>();
    try (LocalJob local = new LocalJob(job, parallelism)) {
      IngestJob.prepare(job, config);
      Thread onSignal = new Thread(() -> stop(local, status));
      Runtime.getRuntime().addShutdownHook(onSignal);
      try {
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
  private static void stop(LocalJob local, CompletableFuture<Integer> status) {
    if (!status.isDone()) {
      local.cancel();
      Runtime.getRuntime().halt(status.completeOnTimeout(INTERRUPTED, 15, TimeUnit.SECONDS).join());
    }
  }
}
