package io.sheetberg.workbook;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** What a contract says about opening a file. */
public record ReadOptions(@Nullable Charset encoding, @Nullable String password) {
  public static final ReadOptions DEFAULT = new ReadOptions(null, null);

  @Override
  public String toString() {
    return "ReadOptions[encoding=" + encoding + "]";
  }
}
