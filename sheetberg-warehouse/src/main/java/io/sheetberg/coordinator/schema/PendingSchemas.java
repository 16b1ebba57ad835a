package io.sheetberg.coordinator.schema;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.MissingColumns;
import io.sheetberg.conform.result.Target;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.load.PendingColumns;
import io.sheetberg.load.StagedVersion;
import io.sheetberg.values.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The tables' columns as they will be once the files accepted so far are committed. Files are taken
 * in a fixed order, so the first to bring a column fixes its type whichever worker was quicker.
 */
public final class PendingSchemas implements PendingColumns {

  private final Config config;
  private final TableCache tables;
  private final Set<String> rebuilt;
  private final Map<String, Map<String, Type>> types = new HashMap<>();
  private final Set<String> retyped = new HashSet<>();
  private final Map<String, Boolean> isNameTaken = new HashMap<>();
  private final Map<String, TableShape> shapes = new TreeMap<>();

  /**
   * @param rebuilt tables whose columns take their contracts' types, since all their rows go
   */
  public PendingSchemas(Config config, TableCache tables, Set<String> rebuilt) {
    this.config = config;
    this.tables = tables;
    this.rebuilt = rebuilt;
    rebuilt.forEach(table -> need(RecordTables.shape(TypeChanges.declared(table, config), config)));
  }

  @Override
  public synchronized Map<String, ColumnType> of(String table) {
    Map<String, ColumnType> known = new LinkedHashMap<>();
    types(table)
        .forEach((name, type) -> RecordTables.columnType(type).ifPresent(t -> known.put(name, t)));
    return known;
  }

  @Override
  public boolean ignoresTitles(String table) {
    return tables.known().ignoresTitles(table);
  }

  @Override
  public synchronized Map<String, Map<String, ColumnType>> pending() {
    return Maps.toMap(List.copyOf(Sets.union(shapes.keySet(), retyped)), this::of);
  }

  /** The tables that take the types of the next file, since all their rows go. */
  public Set<String> retyped() {
    return retyped;
  }

  /** Makes tables {@link #retyped}, and returns what takes that back. */
  public synchronized Runnable forgetTypes(Set<String> names) {
    Map<String, Map<String, Type>> oldTypes = Maps.toMap(names, this::types);
    Map<String, TableShape> oldShapes = Map.copyOf(Maps.filterKeys(shapes, names::contains));
    Set<String> added = Set.copyOf(Sets.difference(names, retyped));
    names.forEach(table -> types.put(table, new LinkedHashMap<>()));
    shapes.keySet().removeAll(names);
    retyped.addAll(added);
    return () -> {
      types.putAll(oldTypes);
      shapes.putAll(oldShapes);
      retyped.removeAll(added);
    };
  }

  /** What each table needs for the accepted files. */
  public Map<String, TableShape> shapes() {
    return shapes;
  }

  /** Whether the worker read the file into the names and types that it would get now. */
  public boolean agreesWith(StagedVersion reading) {
    Map<List<String>, Type> own = new HashMap<>();
    SetMultimap<String, String> ownColumns = LinkedHashMultimap.create();
    for (Target target : reading.targets()) {
      if (!target.hasCurrentNames(
          table -> Sets.union(types(table).keySet(), ownColumns.get(table)))) {
        return false;
      }
      target.columns().forEach(column -> ownColumns.put(target.table(), column.name()));
      for (BusinessColumn column : target.columns()) {
        Type used = RecordTables.type(column.type());
        Type fixed = types(target.table()).get(column.name());
        List<String> key = List.of(target.table(), column.name());
        boolean agrees =
            switch (column.origin()) {
              case DECLARED -> true;
              case KNOWN -> used.equals(fixed == null ? own.get(key) : fixed);
              case INFERRED -> fixed == null || used.equals(fixed);
            };
        if (!agrees) {
          return false;
        }
        own.putIfAbsent(key, used);
      }
    }
    return true;
  }

  /** Why the tables cannot take a file that was read into their present types. */
  public Optional<String> obstacle(StagedVersion reading) {
    for (Target target : reading.targets()) {
      for (String table : List.of(target.table(), target.table() + RecordTables.INVALID)) {
        if (isNameTaken.computeIfAbsent(table, tables.warehouse()::isTaken)) {
          return Optional.of(
              "The database has a table %s that this warehouse did not make. Give the file a contract with another table name."
                  .formatted(table));
        }
      }
      Optional<String> tooWide =
          TableWidth.obstacle(
              target,
              types(target.table()).keySet(),
              Optional.ofNullable(shapes.get(target.table())),
              tables);
      if (tooWide.isPresent()) {
        return tooWide;
      }
      for (BusinessColumn column : target.columns()) {
        Type fixed = types(target.table()).get(column.name());
        if (fixed != null && !TableShape.fits(fixed, RecordTables.type(column.type()))) {
          return Optional.of(TypeChanges.refusal(target.table(), column, fixed));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Takes an accepted file's columns, and returns an event for each that a table gains or misses.
   */
  public List<Event> adopt(StagedVersion reading) {
    List<Event> events = new ArrayList<>();
    Set<String> raw = rawTables(reading);
    for (Target target : reading.targets()) {
      Map<String, Type> fixed = types(target.table());
      boolean isDrift = !fixed.isEmpty() && !raw.contains(target.table());
      if (isDrift) {
        events.addAll(missing(reading, target));
      }
      for (BusinessColumn column : target.columns()) {
        if (fixed.put(column.name(), RecordTables.type(column.type())) == null && isDrift) {
          String message = "New %s column %s.".formatted(column.type(), column.name());
          events.add(CautionKind.COLUMN_ADDED.event(target.table(), column.name(), message));
        }
      }
      need(RecordTables.shape(target, config));
      if (!raw.contains(target.table())) {
        need(RecordTables.invalidShape(target));
      }
    }
    return events;
  }

  /**
   * Events for the table's columns that the file lacks, except those that the worker has reported.
   */
  private List<Event> missing(StagedVersion reading, Target target) {
    Set<String> missing = new LinkedHashSet<>(types(target.table()).keySet());
    target.columns().forEach(column -> missing.remove(column.name()));
    for (Event event : reading.events()) {
      if (event.is(CautionKind.COLUMN_MISSING) && target.table().equals(event.table())) {
        if (event.column() == null) {
          return List.of();
        }
        missing.remove(event.column());
      }
    }
    return MissingColumns.events("The file", target.table(), missing);
  }

  private static Set<String> rawTables(StagedVersion reading) {
    return Objects.requireNonNull(reading.version()).contributions().stream()
        .filter(TableContribution::raw)
        .map(contribution -> contribution.table() + RecordTables.RAW)
        .collect(Collectors.toSet());
  }

  private void need(TableShape shape) {
    shapes.merge(shape.table(), shape, TableShape::union);
  }

  private Map<String, Type> types(String table) {
    return types.computeIfAbsent(table, this::load);
  }

  private Map<String, Type> load(String table) {
    Map<String, Type> loaded = new LinkedHashMap<>();
    for (NestedField column :
        tables.table(table).map(Table::schema).map(Schema::columns).orElse(List.of())) {
      if (!Lineage.NAMES.contains(column.name())) {
        loaded.put(column.name(), column.type());
      }
    }
    if (rebuilt.contains(table)) {
      for (BusinessColumn column : TypeChanges.declared(table, config).columns()) {
        loaded.replace(column.name(), RecordTables.type(column.type()));
      }
    }
    return loaded;
  }
}
