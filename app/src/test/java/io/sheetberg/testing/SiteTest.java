package io.sheetberg.testing;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh {@link Site}. */
public abstract class SiteTest {
  @TempDir protected Path folder;
  protected Site site;

  @BeforeEach
  final void openSite() {
    site = new Site(folder);
  }

  @AfterEach
  final void closeSite() {
    site.close();
  }

  /**
   * Runs an action the first time that a table is committed to, or a file with a part in its
   * location is written.
   */
  protected static void once(Faults.Point when, String subject, Runnable action) {
    AtomicBoolean isDue = new AtomicBoolean(true);
    Faults.install(
        (point, at) -> {
          boolean matches = when == Faults.Point.WRITE ? at.contains(subject) : at.equals(subject);
          if (point == when && matches && isDue.getAndSet(false)) {
            action.run();
          }
        });
  }

  /** A CSV file of items and amounts, from lines such as {@code a,1}. */
  protected static String items(String... lines) {
    return "Item,Amount\n" + String.join("\n", lines) + "\n";
  }

  /** A CSV file with a line for each number in a range. */
  protected static String lines(String header, int from, int to, IntFunction<String> line) {
    return IntStream.range(from, to)
        .mapToObj(line)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  /** Items numbered over a range. */
  protected static String items(int from, int to) {
    return lines("Item,Amount", from, to, n -> "item " + n + "," + (100 + n * 37 % 91));
  }
}
