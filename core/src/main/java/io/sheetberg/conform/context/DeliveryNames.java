package io.sheetberg.conform.context;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells the files that people deliver from lock files, hidden files and unfinished uploads. */
public final class DeliveryNames {
  private static final Set<String> SYSTEM_NAMES =
      Set.of(
          "thumbs.db",
          "desktop.ini",
          "__macosx",
          "_success",
          "_sheetberg",
          "sheetberg.yaml",
          "amazon_ses_setup_notification");
  private static final List<String> UNFINISHED =
      List.of(
          ".tmp",
          ".part",
          ".partial",
          ".filepart",
          ".crdownload",
          ".download",
          "._copying_",
          "_$folder$",
          "~");

  private DeliveryNames() {}

  /** {@code path} is a file's or a folder's, with {@code /} between its names. */
  public static boolean isDelivery(String path) {
    String lowerCase = path.toLowerCase(Locale.ROOT);
    for (String name : Splitter.on('/').split(lowerCase)) {
      if (name.startsWith(".") || name.startsWith("~$") || SYSTEM_NAMES.contains(name)) {
        return false;
      }
    }
    return UNFINISHED.stream().noneMatch(lowerCase::endsWith);
  }
}
