package io.sheetberg.coordinator.schema;

import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.Target;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.support.SetupException;
import io.sheetberg.values.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/** Finds the types that a contract has changed and that Iceberg cannot change in place. */
public final class TypeChanges {
  private TypeChanges() {}

  /** Refuses a configuration that a table must first be rebuilt for. */
  public static void refuse(Warehouse warehouse, Config config) {
    Map<String, String> found = find(warehouse, config);
    if (!found.isEmpty()) {
      throw new SetupException(String.join("\n", found.values()));
    }
  }

  /** For each table that has such changes, what they are. */
  public static Map<String, String> find(Warehouse warehouse, Config config) {
    Map<String, String> found = new TreeMap<>();
    for (String name : config.contracts().keySet()) {
      Optional<Table> table = warehouse.ownTable(name);
      for (BusinessColumn column : declared(name, config).columns()) {
        table
            .map(existing -> existing.schema().asStruct().field(column.name()))
            .map(NestedField::type)
            .filter(fixed -> !TableShape.fits(fixed, RecordTables.type(column.type())))
            .ifPresent(
                fixed -> found.merge(name, refusal(name, column, fixed), (a, b) -> a + "\n" + b));
      }
    }
    return found;
  }

  /** The columns to which a table's contract gives a type. */
  static Target declared(String table, Config config) {
    Contract contract = Objects.requireNonNull(config.contracts().get(table));
    List<BusinessColumn> columns = new ArrayList<>();
    for (ColumnRule rule : contract.columns().values()) {
      if (rule.type() != null) {
        String doc = Names.doc(Objects.requireNonNullElse(rule.description(), ""));
        columns.add(
            new BusinessColumn(rule.name(), rule.type(), doc, BusinessColumn.Origin.DECLARED));
      }
    }
    return new Target(table, null, columns, contract.unpivot() != null);
  }

  static String refusal(String table, BusinessColumn column, Type fixed) {
    return "Column %s of table %s is %s, and Iceberg cannot make it %s in place. Run `sheetberg replay --table %s` to rebuild the table from the archive, or put the type back."
        .formatted(column.name(), table, fixed, column.type(), table);
  }
}
