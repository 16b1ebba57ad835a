package io.sheetberg.status;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.FileStatus;
import java.util.Collection;

/** An {@link Overview} for programs. */
public final class OverviewJson {
  private OverviewJson() {}

  public static String of(WarehouseStatus status) {
    Overview overview = status.overview();
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ObjectNode files = json.putObject("files");
    for (FileStatus kind : FileStatus.values()) {
      files.put(kind.toString(), overview.files().getOrDefault(kind, 0));
    }
    ArrayNode tables = json.putArray("tables");
    overview.tables().forEach(table -> fill(tables.addObject(), table));
    ArrayNode attention = json.putArray("needing_attention");
    for (FileEntry entry : overview.needingAttention()) {
      attention
          .addObject()
          .put("source_file", entry.path())
          .put("status", entry.status().toString())
          .put("reason", entry.verdict().reason());
    }
    texts(json, "under_older_contract", status.outdated());
    return json.toString();
  }

  private static void fill(ObjectNode json, TableOverview table) {
    json.put("table", table.name())
        .put("files", table.files())
        .put("rows_valid", table.rowsValid())
        .put("rows_invalid", table.rowsInvalid());
    texts(json, "periods", table.periods());
    texts(json, "missing_periods", table.missingPeriods());
    table.keptOut().forEach(json.putObject("kept_out")::put);
    texts(json, "totals_mismatch", table.mismatches());
  }

  private static void texts(ObjectNode json, String name, Collection<?> items) {
    ArrayNode array = json.putArray(name);
    items.forEach(item -> array.add(item.toString()));
  }
}
