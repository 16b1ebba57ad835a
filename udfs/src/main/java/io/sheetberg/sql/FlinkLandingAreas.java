package io.sheetberg.sql;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.NeighbourNames;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.LandingArea;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** The landing areas of a configuration, listed through Flink's file systems. */
final class FlinkLandingAreas {
  private final Config config;
  private final Map<Path, NeighbourNames> areas = new HashMap<>();

  FlinkLandingAreas(Config config) {
    this.config = config;
  }

  /** Outside the landing areas, a file's own folder stands in for one. */
  Delivery delivery(Path file, java.nio.file.Path copy) {
    for (LandingArea area : config.landing()) {
      Path root = new Path(area.location());
      String folder = root + "/";
      if (file.toString().startsWith(folder)) {
        return area(root, Objects.requireNonNullElse(area.name(), ""))
            .delivery(copy, file.toString().substring(folder.length()));
      }
    }
    Path folder = Objects.requireNonNullElse(file.getParent(), new Path(Path.CUR_DIR));
    return area(folder, "").delivery(copy, file.getName());
  }

  private NeighbourNames area(Path root, String name) {
    return areas.computeIfAbsent(
        root,
        unused ->
            new NeighbourNames(name, (start, wanted, keys) -> list(root, start, wanted, keys)));
  }

  private static void list(
      Path root, String folder, Predicate<String> wanted, Consumer<String> keys) {
    Path path = folder.isEmpty() ? root : new Path(root + "/" + folder);
    FileStatus[] children;
    try {
      children = path.getFileSystem().listStatus(path);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot list " + path, e);
    }
    for (FileStatus child : Objects.requireNonNullElse(children, new FileStatus[0])) {
      String key = folder + child.getPath().getName();
      if (!child.isDir()) {
        keys.accept(key);
      } else if (wanted.test(key + "/")) {
        list(root, key + "/", wanted, keys);
      }
    }
  }
}
