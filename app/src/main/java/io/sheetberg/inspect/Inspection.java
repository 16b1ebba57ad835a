package io.sheetberg.inspect;

import io.sheetberg.conform.plan.FilePlan;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a file would give if it were loaded into an empty warehouse. */
public final class Inspection {
  private final FilePlan plan;
  private final List<InspectedSheet> sheets;

  Inspection(FilePlan plan, List<SheetPreview> previews) {
    this.plan = plan;
    Map<String, SheetPreview> kept = new HashMap<>();
    previews.forEach(preview -> kept.put(preview.name(), preview));
    Map<String, String> reasons = new HashMap<>();
    for (SheetResult result : plan.result().sheets()) {
      if (result.reason() != null) {
        reasons.put(result.sheet(), result.reason());
      }
    }
    this.sheets =
        plan.result().sheets().stream()
            .map(SheetResult::sheet)
            .distinct()
            .map(
                name ->
                    new InspectedSheet(
                        kept.getOrDefault(name, new SheetPreview(name, unused -> {})),
                        reasons.get(name)))
            .toList();
  }

  public FilePlan plan() {
    return plan;
  }

  public FileResult result() {
    return plan.result();
  }

  /** Every sheet, in the file's order. */
  List<InspectedSheet> sheets() {
    return sheets;
  }
}
