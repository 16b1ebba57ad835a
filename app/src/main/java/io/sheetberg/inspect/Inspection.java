package io.sheetberg.inspect;

import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a file would give if it were loaded into an empty warehouse. */
public final class Inspection {
  private final FileResult result;
  private final List<InspectedSheet> sheets;

  Inspection(FileResult result, List<SheetPreview> previews) {
    this.result = result;
    Map<String, SheetPreview> kept = new HashMap<>();
    previews.forEach(preview -> kept.put(preview.name(), preview));
    Map<String, String> reasons = new HashMap<>();
    for (SheetResult sheet : result.sheets()) {
      if (sheet.reason() != null) {
        reasons.put(sheet.sheet(), sheet.reason());
      }
    }
    this.sheets =
        result.sheets().stream()
            .map(SheetResult::sheet)
            .distinct()
            .map(
                name ->
                    new InspectedSheet(
                        kept.getOrDefault(name, new SheetPreview(name, unused -> {})),
                        reasons.get(name)))
            .toList();
  }

  public FileResult result() {
    return result;
  }

  /** Every sheet, in the file's order. */
  List<InspectedSheet> sheets() {
    return sheets;
  }
}
