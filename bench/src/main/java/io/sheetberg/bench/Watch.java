package io.sheetberg.bench;

import io.sheetberg.lake.journal.Journal;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** A running {@code sheetberg watch}, by which loads are timed without the process's start. */
final class Watch implements AutoCloseable {
  private static final int POLL_MILLIS = 40;
  private static final int MOST_SECONDS = 300;
  private static final int DROPS = 7;

  private final Site site;
  private final Process process;

  Watch(Site site, ProcessBuilder command) throws IOException {
    this.site = site;
    this.process = command.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
  }

  /** The seconds from dropping a file until the ledger has it, which is after its rows are in. */
  double load(Path file, String path) throws IOException, InterruptedException {
    long before = site.rows(Journal.LEDGER);
    site.drop(file, path);
    return await(() -> site.rows(Journal.LEDGER) > before);
  }

  /** The processor seconds that the job spends from a file's drop until the ledger has it. */
  double work(Path file, String path) throws IOException, InterruptedException {
    Duration before = process.info().totalCpuDuration().orElseThrow();
    load(file, path);
    return process.info().totalCpuDuration().orElseThrow().minus(before).toMillis() / 1e3;
  }

  /** The median seconds from dropping one more small file until its rows can be queried. */
  double dropToQueryable(int firstUnused) throws IOException, InterruptedException {
    double[] seconds = new double[DROPS];
    for (int drop = 0; drop < DROPS; drop++) {
      long before = site.rows(Orders.TABLE);
      Orders.drop(site, firstUnused + drop, 1);
      seconds[drop] = await(() -> site.rows(Orders.TABLE) > before);
      // Drops fall at different moments between two listings.
      Thread.sleep(200 + 70 * drop);
    }
    Arrays.sort(seconds);
    return seconds[DROPS / 2];
  }

  /** The seconds until a condition holds. */
  double await(BooleanSupplier condition) throws InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (!process.isAlive() || Command.secondsSince(start) > MOST_SECONDS) {
        throw new IllegalStateException("`sheetberg watch` did not load what was dropped");
      }
      Thread.sleep(POLL_MILLIS);
    }
    return Command.secondsSince(start);
  }

  /** The megabytes of objects that are left after a full collection. */
  long liveHeap() throws IOException, InterruptedException {
    String jcmd = Path.of(Command.JAVA).resolveSibling("jcmd").toString();
    String histogram = Command.run(jcmd, "" + process.pid(), "GC.class_histogram").output();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) >> 20;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
