package io.sheetberg.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The lists of words that are kept as text files beside the classes that use them. */
public final class ResourceText {
  private ResourceText() {}

  /** A file's lines, less its comments, which start with {@code #}. */
  public static List<String> lines(Class<?> owner, String name) {
    try {
      List<String> lines = Resources.readLines(Resources.getResource(owner, name), UTF_8);
      return lines.stream().filter(line -> !line.startsWith("#")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
