package io.sheetberg.values;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The order in which files that arrive together are decided. */
public final class LoadOrder {
  private record RankedFile<T>(
      String family, boolean isMarked, long revision, String path, T file) {}

  private LoadOrder() {}

  /** By name, and a file before its revisions and copies. */
  public static <T> List<T> of(List<T> files, Function<T, String> pathOf) {
    return files.stream()
        .map(
            file -> {
              String path = pathOf.apply(file);
              SourceName name = SourceName.of(path);
              return new RankedFile<>(
                  name.family(), name.hasRevisionMark(), name.revisionRank(), path, file);
            })
        .sorted(
            Comparator.<RankedFile<T>, String>comparing(RankedFile::family)
                .thenComparing(RankedFile::isMarked)
                .thenComparingLong(RankedFile::revision)
                .thenComparing(RankedFile::path))
        .map(RankedFile::file)
        .toList();
  }
}
