package io.sheetberg.load;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Groups small files, so that they share data files and a commit while every worker has some. */
public final class Bundling {
  /** A larger file is read by itself. */
  public static final long MOST_BYTES = 4 << 20;

  /** Enough for a backfill's data files to need no compaction, and about two seconds of work. */
  private static final long MOST_BUNDLE_BYTES = 16 << 20;

  private static final int MOST_FILES = 250;

  private Bundling() {}

  /** Cuts files, in their order, into bundles for a number of workers. */
  public static <T> List<List<T>> of(List<T> files, ToLongFunction<T> size, int workers) {
    int most = Math.min(MOST_FILES, (files.size() + workers - 1) / workers);
    List<List<T>> bundles = new ArrayList<>();
    List<T> bundle = new ArrayList<>();
    long bytes = 0;
    for (T file : files) {
      long own = size.applyAsLong(file);
      long share = own > MOST_BYTES ? MOST_BUNDLE_BYTES + 1 : own;
      if (bundles.isEmpty() || bundle.size() == most || bytes + share > MOST_BUNDLE_BYTES) {
        bundle = new ArrayList<>();
        bundles.add(bundle);
        bytes = 0;
      }
      bundle.add(file);
      bytes += share;
    }
    return bundles;
  }
}
