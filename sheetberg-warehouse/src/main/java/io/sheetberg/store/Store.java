package io.sheetberg.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Files under one location, by keys with {@code /} between their parts. A write is seen whole or
 * not at all. A fault of the platform is an unchecked exception, never an empty answer.
 * Thread-safe.
 */
public interface Store extends AutoCloseable {
  /** Opens a location as {@link Locations#resolve} spells it. */
  static Store at(String location) {
    return at(location, Map.of());
  }

  /**
   * Opens a warehouse's location.
   *
   * @param properties a catalog's, which may say how S3 is reached
   */
  static Store at(String location, Map<String, String> properties) {
    return Locations.isS3(location)
        ? new S3Store(location, properties)
        : new FolderStore(Path.of(location));
  }

  /**
   * Hands over every file below a folder.
   *
   * @param folder empty, or ending in {@code /}
   * @param wanted says which sub-folders to enter; a store with a flat listing may enter them all
   */
  void list(String folder, Predicate<String> wanted, Consumer<StoredFile> files);

  /**
   * As {@link #list(String, Predicate, Consumer)}, but goes on past a sub-folder or file that
   * cannot be looked at.
   *
   * @param unreadable takes the key of each, and the cause
   */
  default void list(
      String folder,
      Predicate<String> wanted,
      Consumer<StoredFile> files,
      BiConsumer<String, IOException> unreadable) {
    list(folder, wanted, files);
  }

  default List<StoredFile> list(String folder) {
    List<StoredFile> files = new ArrayList<>();
    list(folder, subFolder -> true, files::add);
    return files;
  }

  Optional<StoredFile> find(String key);

  /**
   * Copies exactly the listed version of a file over {@code target}.
   *
   * @return false if the file has changed or gone since it was listed
   * @throws io.sheetberg.workbook.UnreadableFileException if this file alone cannot be read
   */
  boolean download(StoredFile file, Path target);

  Optional<byte[]> read(String key);

  void write(String key, byte[] content);

  /** As {@link #read}, for a file of UTF-8. */
  default Optional<String> readText(String key) {
    return read(key).map(bytes -> new String(bytes, UTF_8));
  }

  default void writeText(String key, String text) {
    write(key, text.getBytes(UTF_8));
  }

  void upload(String key, Path content);

  /** Writes a key that does not exist; of several writers, exactly one is told true. */
  boolean create(String key, byte[] content);

  /** Removes a key, if it exists. */
  void delete(String key);

  @Override
  void close();
}
