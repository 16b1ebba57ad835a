package io.sheetberg.store;

import com.google.common.base.CharMatcher;
import com.google.common.io.Files;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One spelling for each location: an absolute path or {@code s3://bucket/prefix}, with no last
 * slash.
 */
public final class Locations {
  private Locations() {}

  /** Spells a location that a user gave in the working directory. */
  public static String resolve(String location) {
    return resolve(location, Path.of("").toAbsolutePath());
  }

  /** The last part of a location. */
  public static String name(String location) {
    return location.substring(slashed(location).lastIndexOf('/') + 1);
  }

  /** Spells a location that is written in a file, taking a relative one from the file's folder. */
  public static String beside(String file, String location) {
    if (!isS3(file)) {
      return resolve(location, Path.of(folder(file)));
    }
    boolean isRelative = !location.contains(":") && !location.startsWith("/");
    return isRelative
        ? "s3://" + Files.simplifyPath(folder(file).substring("s3://".length()) + "/" + location)
        : resolve(location);
  }

  private static String resolve(String location, Path base) {
    if (isS3(location)) {
      return CharMatcher.is('/').trimTrailingFrom(location.replaceFirst("^s3a:", "s3:"));
    }
    Path path =
        location.startsWith("file:") ? Path.of(URI.create(location)) : base.resolve(location);
    try {
      return path.toFile().getCanonicalPath();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot resolve " + location, e);
    }
  }

  public static boolean isS3(String location) {
    return location.startsWith("s3://") || location.startsWith("s3a://");
  }

  /** The key of {@code location} within {@code root}, if it lies inside. */
  public static Optional<String> keyWithin(String root, String location) {
    String prefix = CharMatcher.is('/').trimTrailingFrom(slashed(root)) + "/";
    return slashed(location).startsWith(prefix)
        ? Optional.of(slashed(location).substring(prefix.length()))
        : Optional.empty();
  }

  /** The content of the file at a location, if there is one. */
  public static Optional<byte[]> read(String location) {
    try (Store folder = Store.at(folder(location))) {
      return folder.read(name(location));
    }
  }

  public static void write(String location, byte[] content) {
    try (Store folder = Store.at(folder(location))) {
      folder.write(name(location), content);
    }
  }

  /** The location that holds another. */
  public static String folder(String location) {
    return location.substring(0, Math.max(slashed(location).lastIndexOf('/'), 1));
  }

  /** The location as Iceberg's metadata records it. Iceberg does not percent-encode. */
  public static String uri(String location) {
    return isS3(location)
        ? location
        : "file:///" + CharMatcher.is('/').trimLeadingFrom(slashed(location));
  }

  static String slashed(String path) {
    return path.replace(File.separatorChar, '/');
  }
}
