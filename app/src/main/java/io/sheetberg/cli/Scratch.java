package io.sheetberg.cli;

import java.io.File;
import java.time.Duration;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.commons.io.FileUtils;

/**
 * The temporary directory that the launcher makes for one process. Removing it whole leaves nothing
 * behind, whatever a library or an interrupted thread was doing there.
 */
final class Scratch {
  private static final Optional<File> FOLDER =
      Optional.ofNullable(System.getProperty("sheetberg.scratch")).map(File::new);

  private Scratch() {}

  /**
   * Touches the folder every hour, since systems remove temporary folders that are idle for days.
   */
  static void keepFresh() {
    TimerTask touch =
        new TimerTask() {
          @Override
          public void run() {
            FOLDER.ifPresent(folder -> folder.setLastModified(System.currentTimeMillis()));
          }
        };
    long hour = Duration.ofHours(1).toMillis();
    new Timer("sheetberg-scratch", true).schedule(touch, hour, hour);
  }

  /** Renames the folder first, so that running threads cannot add files while it is emptied. */
  static synchronized void remove() {
    FOLDER.ifPresent(
        folder -> {
          File ended = new File(folder + ".ended");
          if (!folder.delete() && folder.renameTo(ended)) {
            FileUtils.deleteQuietly(ended);
          }
        });
  }
}
