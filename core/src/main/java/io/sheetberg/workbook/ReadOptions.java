package io.sheetberg.workbook;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the configuration says about opening a file.
 *
 * @param isDefaultEncoding whether the encoding is the one for all files, which gives way to a code
 *     page that the file itself names
 */
public record ReadOptions(
    @Nullable Charset encoding, boolean isDefaultEncoding, @Nullable String password) {
  public static final ReadOptions DEFAULT = new ReadOptions(null, null);

  public ReadOptions(@Nullable Charset encoding, @Nullable String password) {
    this(encoding, false, password);
  }

  /** The encoding to use for a file that names the given one, or none; null if there is neither. */
  public @Nullable Charset encodingOver(@Nullable Charset named) {
    return encoding == null || (isDefaultEncoding && named != null) ? named : encoding;
  }

  @Override
  public String toString() {
    return "ReadOptions[encoding=" + encoding + "]";
  }
}
