package io.sheetberg.cli;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The temporary directory that the launcher makes for one process. Removing it whole leaves nothing
 * behind, whatever a library or an interrupted thread was doing there.
 */
final class Scratch {
  private static final Optional<File> FOLDER =
      Optional.ofNullable(System.getProperty("sheetberg.scratch")).map(File::new);

  /** The process that uses a folder holds a lock on this file in it, which ends when it dies. */
  private static final String LOCK = "in-use.lock";

  private static @Nullable FileChannel ownLock;

  private Scratch() {}

  /** Marks this process's folder as in use, and clears those of processes that were killed. */
  static synchronized void open() {
    if (FOLDER.isPresent() && ownLock == null) {
      try {
        ownLock = claim(FOLDER.get().toPath());
        clearAbandonedBeside(FOLDER.get().toPath());
      } catch (IOException e) {
        LoggerFactory.getLogger(Scratch.class).info("Cannot tidy the temporary directory", e);
      }
    }
  }

  /** The lock file gets its name only once it is locked, so that no other process finds it free. */
  static FileChannel claim(Path folder) throws IOException {
    Path draft = folder.resolve(LOCK + ".new");
    FileChannel channel =
        FileChannel.open(draft, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    channel.lock();
    Files.move(draft, folder.resolve(LOCK));
    return channel;
  }

  static void clearAbandonedBeside(Path own) throws IOException {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(own.resolveSibling(""), "sheetberg-*")) {
      for (Path folder : folders) {
        if (!folder.equals(own) && isAbandoned(folder, own)) {
          FileUtils.deleteQuietly(folder.toFile());
        }
      }
    }
  }

  private static boolean isAbandoned(Path folder, Path own) {
    try {
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
          || !Files.getOwner(folder).equals(Files.getOwner(own))) {
        return false;
      }
      try (FileChannel channel = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
        return channel.tryLock() != null;
      }
    } catch (IOException | OverlappingFileLockException notOursOrInUse) {
      return false;
    }
  }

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
