package io.sheetberg.status;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.health.Caution;
import io.sheetberg.health.Overview;
import io.sheetberg.health.TableOverview;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import java.util.Collection;

/** An {@link Overview} for programs. */
public final class OverviewJson {
  private OverviewJson() {}

  public static String of(WarehouseStatus status) {
    ObjectNode json = counts(status);
    ArrayNode cautions = json.putArray("cautions");
    status.cautions().forEach(caution -> cautions.add(caution(caution)));
    return json.toString();
  }

  public static ObjectNode caution(Caution caution) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("kind", caution.kind().toString()).put("table", caution.table());
    texts(json, "periods", caution.periods());
    return json.put("source_file", caution.file()).put("message", caution.message());
  }

  /** Everything but the list of cautions. */
  public static ObjectNode counts(WarehouseStatus status) {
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
    texts(json, "under_older_contract", status.files(CautionKind.FILE_OUTDATED));
    return json;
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
