package io.sheetberg.job.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sheetberg.cli.Sheetberg;
import io.sheetberg.testing.Faults;
import io.sheetberg.testing.Faults.Point;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** {@code sheetberg watch} in a process of its own, to be killed. */
final class Victim {
  private static final String CUE = "ready to die";

  private Victim() {}

  /** Gives the cue at the nth point of a kind; after a commit, it then stands still. */
  public static void main(String[] arguments) {
    Point chosen = Point.valueOf(arguments[1]);
    AtomicInteger remaining = new AtomicInteger(Integer.parseInt(arguments[2]));
    Faults.install(
        (point, subject) -> {
          if (point == chosen && remaining.decrementAndGet() == 0) {
            System.out.println(CUE);
            if (point == Point.AFTER_COMMIT) {
              Uninterruptibles.sleepUninterruptibly(Duration.ofMinutes(1));
            }
          }
        });
    Sheetberg.main(new String[] {"watch", "--config", arguments[0]});
  }

  /** Starts the process, and sends it SIGKILL some time after its cue. */
  static void kill(Path config, Point point, int nth, Duration delay)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + config.getParent(),
                "-cp",
                System.getProperty("java.class.path"),
                Victim.class.getName(),
                config.toString(),
                point.name(),
                Integer.toString(nth))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader out = process.inputReader(UTF_8)) {
      assertThat(out.lines().anyMatch(CUE::equals)).as("the job reaches " + point).isTrue();
      Thread.sleep(delay.toMillis());
    } finally {
      process.destroyForcibly().waitFor();
    }
  }
}
