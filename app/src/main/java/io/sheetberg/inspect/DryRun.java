package io.sheetberg.inspect;

import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file would give, with every one of its sheets in order. */
record DryRun(FileResult result, List<DryRun.Tab> sheets) {
  /**
   * One sheet.
   *
   * @param preview empty if the sheet was passed over
   * @param reason why the sheet, or one of its tables, was passed over
   */
  record Tab(SheetPreview preview, @Nullable String reason) {}

  static DryRun of(FileResult result, List<SheetPreview> previews) {
    Map<String, Tab> tabs = new LinkedHashMap<>();
    for (SheetResult sheet : result.sheets()) {
      if (sheet.reason() != null || !tabs.containsKey(sheet.sheet())) {
        tabs.put(
            sheet.sheet(), new Tab(new SheetPreview(sheet.sheet(), kept -> {}), sheet.reason()));
      }
    }
    for (SheetPreview preview : previews) {
      tabs.computeIfPresent(preview.name(), (name, tab) -> new Tab(preview, tab.reason()));
    }
    return new DryRun(result, List.copyOf(tabs.values()));
  }
}
