package io.sheetberg.inspect;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.NeighbourNames;
import io.sheetberg.container.Container;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Turns the locations that a user names into deliveries, as the job would see them. */
public final class NamedFiles {
  private static final String MISSING = "There is no such file.";

  private final List<ResolvedArea> areas;
  private final Map<String, NeighbourNames> neighbours = new HashMap<>();

  public NamedFiles(Settings settings) {
    // A dry run under a production configuration needs no access to its warehouse.
    boolean isConfiguredForS3 =
        Locations.isS3(settings.warehouse().location()) && !settings.configuredAreas().isEmpty();
    this.areas = isConfiguredForS3 ? settings.configuredAreas() : settings.knownAreas();
  }

  /**
   * Lends {@code reader} a file, or each member of a zip or an e-mail, with the name to show it by.
   * {@code unreadable} takes that name and the reason, also if the reader finds the fault.
   */
  public void readEach(
      String file, BiConsumer<String, Delivery> reader, BiConsumer<String, String> unreadable) {
    try {
      read(
          file,
          whole -> {
            UnaryOperator<String> shown =
                path -> file + path.substring(whole.sourceFile().length());
            Container.forEachFile(
                whole,
                each -> reader.accept(shown.apply(each.sourceFile()), each),
                (path, reason) -> unreadable.accept(shown.apply(path), reason));
          });
    } catch (UnreadableFileException | UncheckedIOException e) {
      unreadable.accept(file, String.valueOf(e.getMessage()));
    }
  }

  /** Lends {@code reader} the file; one on S3 is a copy, which is removed afterwards. */
  public void read(String file, Consumer<Delivery> reader) {
    String location = Locations.resolve(file);
    if (Locations.isS3(location)) {
      try (TemporaryFile copy = TemporaryFile.create()) {
        download(location, copy.path());
        reader.accept(delivery(location, location, copy.path()));
      }
      return;
    }
    Path path = Path.of(file);
    if (!Files.isRegularFile(path)) {
      throw new UnreadableFileException(Files.isDirectory(path) ? "It is a folder." : MISSING);
    }
    reader.accept(delivery(location, path.toAbsolutePath().toString(), path));
  }

  /**
   * Outside the landing areas, a file's own folder stands in for one, and a link keeps its name.
   */
  private Delivery delivery(String location, String named, Path bytes) {
    for (ResolvedArea area : areas) {
      Optional<String> key = Locations.keyWithin(area.location(), location);
      if (key.isPresent()) {
        return neighbours(area).delivery(bytes, key.get());
      }
    }
    return neighbours(ResolvedArea.at(Locations.folder(named), ""))
        .delivery(bytes, Locations.name(named));
  }

  private NeighbourNames neighbours(ResolvedArea area) {
    return neighbours.computeIfAbsent(
        area.location(),
        location ->
            new NeighbourNames(
                area.name(),
                (start, wanted, keys) -> {
                  try (Store store = Store.at(location)) {
                    store.list(start, wanted, file -> keys.accept(file.key()));
                  }
                }));
  }

  private static void download(String location, Path copy) {
    try (Store folder = Store.at(Locations.folder(location))) {
      Optional<StoredFile> found = folder.find(Locations.name(location));
      if (found.isEmpty() || !folder.download(found.get(), copy)) {
        throw new UnreadableFileException(MISSING);
      }
    }
  }
}
