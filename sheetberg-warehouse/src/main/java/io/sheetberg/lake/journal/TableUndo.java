package io.sheetberg.lake.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Sets;
import io.sheetberg.support.Json;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * Takes one generation out of one table, by rolling it back to the snapshot, columns and partitions
 * that it had. A table that the generation made stays, empty. One that the generation has not
 * reached is marked as if it had, so that a slow job cannot make the change later.
 */
final class TableUndo {
  /** What the table was before its last generation, as {@link Before} in JSON. */
  static final String BEFORE = "sheetberg.before";

  private static final String OWN_PROPERTIES = "sheetberg.";

  /** A table's state, by the ids in its metadata. */
  record Before(
      @JsonProperty("snapshot") @Nullable Long snapshot,
      @JsonProperty("schema") int schema,
      @JsonProperty("spec") int spec,
      @JsonProperty("properties") Map<String, String> properties) {}

  private TableUndo() {}

  /** The value of {@link #BEFORE} for a table that is about to change. */
  static String describe(Table table) {
    Snapshot current = table.currentSnapshot();
    Before before =
        new Before(
            current == null ? null : current.snapshotId(),
            table.schema().schemaId(),
            table.spec().specId(),
            ownProperties(table));
    return Json.text(before);
  }

  /** Whether the table has rows of the generation. */
  static boolean isNeeded(Table table, long generation) {
    return Generations.reached(table) == generation && Generations.undone(table) < generation;
  }

  /** One attempt, which does nothing if another job has undone the generation already. */
  static void attempt(Table existing, long generation) {
    GuardedTransaction transaction = GuardedTransaction.of(existing);
    Table table = transaction.table();
    boolean isNeeded = isNeeded(table, generation);
    if (!isNeeded && Generations.isClosed(table, generation)) {
      return;
    }
    Before before = isNeeded ? before(table) : parse(describe(table));
    Long snapshot = before.snapshot();
    if (snapshot == null) {
      table.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
    } else if (isNeeded) {
      transaction.rollBackTo(snapshot);
    } else {
      table.newFastAppend().commit();
    }
    UpdateProperties properties = table.updateProperties().remove(BEFORE);
    Sets.difference(ownProperties(table).keySet(), before.properties().keySet())
        .forEach(properties::remove);
    before.properties().forEach(properties::set);
    properties
        .set(Generations.REACHED, Long.toString(generation))
        .set(Generations.UNDONE, Long.toString(generation))
        .commit();
    transaction.commit(
        metadata ->
            TableMetadata.buildFrom(metadata)
                .setCurrentSchema(before.schema())
                .setDefaultPartitionSpec(before.spec())
                .build());
  }

  /** Release 0.1 kept no such property, and made one snapshot for each generation. */
  private static Before before(Table table) {
    String stored = table.properties().get(BEFORE);
    if (stored != null) {
      return parse(stored);
    }
    Long parent = table.currentSnapshot().parentId();
    int schema = parent == null ? table.schema().schemaId() : table.snapshot(parent).schemaId();
    return new Before(parent, schema, table.spec().specId(), ownProperties(table));
  }

  private static Before parse(String json) {
    return Json.read(json, Before.class);
  }

  private static Map<String, String> ownProperties(Table table) {
    Map<String, String> own = new TreeMap<>(table.properties());
    own.keySet().removeIf(key -> !key.startsWith(OWN_PROPERTIES));
    own.keySet().removeAll(Set.of(BEFORE, Generations.REACHED, Generations.UNDONE));
    return own;
  }
}
