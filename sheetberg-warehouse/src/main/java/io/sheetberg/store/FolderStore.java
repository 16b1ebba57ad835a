package io.sheetberg.store;

import com.google.common.io.ByteStreams;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder on a disk. */
final class FolderStore implements Store {
  /** The token of a file that its key does not lead back to. Several may have the same key. */
  private static final String UNSPELLABLE = "unspellable";

  private final Path root;
  private final boolean hasChangeTimes;

  FolderStore(Path root) {
    this.root = root;
    this.hasChangeTimes = root.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  @Override
  public void list(String folder, Predicate<String> wanted, Consumer<StoredFile> files) {
    list(
        folder,
        wanted,
        files,
        (key, cause) -> {
          throw failure("list", key, cause);
        });
  }

  @Override
  public void list(
      String folder,
      Predicate<String> wanted,
      Consumer<StoredFile> files,
      BiConsumer<String, IOException> unreadable) {
    Path start = root.resolve(folder);
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return path.equals(start) || wanted.test(key(path) + "/")
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes)
              throws IOException {
            describe(path, attributes).ifPresent(files);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
            if (e instanceof NoSuchFileException
                || e instanceof FileSystemLoopException
                || !wanted.test(key(path) + "/")) {
              return FileVisitResult.CONTINUE;
            }
            return postVisitDirectory(path, e);
          }

          @Override
          public FileVisitResult postVisitDirectory(Path path, @Nullable IOException e)
              throws IOException {
            if (e != null && path.equals(start)) {
              throw e;
            }
            if (e != null) {
              unreadable.accept(key(path), e);
            }
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(
          start, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot list " + start + ": " + e, e);
    }
  }

  @Override
  public Optional<StoredFile> find(String key) {
    Path path = root.resolve(key);
    try {
      return describe(path, Files.readAttributes(path, BasicFileAttributes.class));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      // "Not a directory" has no exception of its own. The path of a zip's member gives it.
      if (Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
          .anyMatch(Files::isRegularFile)) {
        return Optional.empty();
      }
      throw failure("read", key, e);
    }
  }

  @Override
  public boolean download(StoredFile file, Path target) {
    if (file.token().equals(UNSPELLABLE)) {
      throw new UnreadableFileException(
          "The name of this file or of its folder is not valid UTF-8, as happens when an old zip or share keeps another encoding. Rename it.");
    }
    Path path = root.resolve(file.key());
    try (FileChannel out =
        FileChannel.open(
            target,
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE,
            StandardOpenOption.TRUNCATE_EXISTING)) {
      copy(path, out);
    } catch (IOException e) {
      if (e instanceof AccessDeniedException denied && path.toString().equals(denied.getFile())) {
        throw new UnreadableFileException(
            "Sheetberg's user may not read this file. Give it read permission.", e);
      }
      if (isUnchanged(file)) {
        throw failure("copy", file.key(), e);
      }
    }
    return isUnchanged(file);
  }

  @Override
  public Optional<byte[]> read(String key) {
    try {
      return Optional.of(Files.readAllBytes(root.resolve(key)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("read", key, e);
    }
  }

  @Override
  public void write(String key, byte[] content) {
    publish(key, out -> Channels.newOutputStream(out).write(content), FolderStore::replace);
  }

  @Override
  public void upload(String key, Path content) {
    publish(key, out -> copy(content, out), FolderStore::replace);
  }

  @Override
  public boolean create(String key, byte[] content) {
    // A rename would replace the key; a hard link is refused, atomically.
    return publish(
        key,
        out -> Channels.newOutputStream(out).write(content),
        (draft, path) -> Files.createLink(path, draft));
  }

  @Override
  public void delete(String key) {
    try {
      Files.deleteIfExists(root.resolve(key));
    } catch (IOException e) {
      throw failure("delete", key, e);
    }
  }

  @Override
  public void close() {}

  private interface Content {
    void writeTo(FileChannel out) throws IOException;
  }

  private interface Placement {
    void place(Path draft, Path path) throws IOException;
  }

  private boolean publish(String key, Content content, Placement placement) {
    Path path = root.resolve(key);
    Path draft = path.resolveSibling("." + UUID.randomUUID());
    try {
      Files.createDirectories(path.getParent());
      try (FileChannel channel =
          FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        content.writeTo(channel);
        channel.force(false);
        placement.place(draft, path);
        return true;
      } catch (FileAlreadyExistsException e) {
        return false;
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure("write", key, e);
    }
  }

  private static void copy(Path file, FileChannel out) throws IOException {
    try (FileChannel in = FileChannel.open(file)) {
      ByteStreams.copy(in, out);
    }
  }

  private static void replace(Path draft, Path path) throws IOException {
    Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
  }

  private boolean isUnchanged(StoredFile file) {
    return find(file.key()).map(now -> now.token().equals(file.token())).orElse(false);
  }

  /** The change time shows a write that kept both the size and the modification time. */
  private Optional<StoredFile> describe(Path path, BasicFileAttributes attributes)
      throws IOException {
    if (!attributes.isRegularFile()) {
      return Optional.empty();
    }
    FileTime modified = attributes.lastModifiedTime();
    if (!isSpellable(path)) {
      return Optional.of(
          new StoredFile(key(path), attributes.size(), modified.toMillis(), 0, UNSPELLABLE));
    }
    try {
      FileTime touched =
          hasChangeTimes ? (FileTime) Files.getAttribute(path, "unix:ctime") : modified;
      String token = attributes.size() + "/" + micros(modified) + "/" + micros(touched);
      return Optional.of(
          new StoredFile(
              key(path), attributes.size(), modified.toMillis(), touched.toMillis(), token));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Java spells each byte that it cannot decode as the replacement character. */
  private static boolean isSpellable(Path path) {
    try {
      return path.toString().indexOf('\uFFFD') < 0 || Path.of(path.toString()).equals(path);
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static long micros(FileTime time) {
    return time.to(TimeUnit.MICROSECONDS);
  }

  private String key(Path path) {
    return Locations.slashed(root.relativize(path).toString());
  }

  private UncheckedIOException failure(String action, String key, IOException cause) {
    return new UncheckedIOException(
        "Cannot " + action + " " + root.resolve(key) + ": " + cause, cause);
  }
}
