package io.sheetberg.repair;

import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The files in a warehouse's landing areas, by their {@code source_file}. */
final class LandingFiles implements AutoCloseable {
  private final Map<ResolvedArea, Store> areas = new LinkedHashMap<>();

  LandingFiles(List<ResolvedArea> known) {
    known.forEach(area -> areas.put(area, Store.at(area.location())));
  }

  /** The file at a path or, for a member of a zip or an e-mail, the one that holds it. */
  Optional<String> deliveryOf(String path) {
    for (int end = path.indexOf('/'); ; end = path.indexOf('/', end + 1)) {
      String start = end < 0 ? path : path.substring(0, end);
      if (areas.keySet().stream().anyMatch(area -> find(area, start).isPresent())) {
        return Optional.of(start);
      }
      if (end < 0) {
        return Optional.empty();
      }
    }
  }

  /** Copies the file at a path, and says whether there is one that can be read. */
  boolean download(String path, Path target) {
    for (Map.Entry<ResolvedArea, Store> area : areas.entrySet()) {
      Optional<StoredFile> file = find(area.getKey(), path);
      try {
        if (file.isPresent() && area.getValue().download(file.get(), target)) {
          return true;
        }
      } catch (UnreadableFileException refused) {
        return false;
      }
    }
    return false;
  }

  @Override
  public void close() {
    areas.values().forEach(Store::close);
  }

  private Optional<StoredFile> find(ResolvedArea area, String path) {
    return area.key(path).flatMap(Objects.requireNonNull(areas.get(area))::find);
  }
}
