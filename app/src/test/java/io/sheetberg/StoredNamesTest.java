package io.sheetberg;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.support.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The JSON names of stored records are the warehouse's format, whatever Java calls them. */
class StoredNamesTest {
  private static final String UNPINNED = "<no @JsonProperty>";

  private static final String ENTRY_OF_FORMAT_1 =
      """
      generation told verdict.status verdict.reason verdict.waitsFor
      latest.config latest.decidedAt latest.generation latest.receipt.path latest.receipt.sha256
      latest.receipt.size latest.receipt.modifiedAt latest.receipt.token latest.receipt.spanNames
      versions.receipt versions.rules versions.repaired versions.skipped versions.comments
      versions.feeds.table versions.feeds.raw versions.feeds.invalid versions.feeds.partitionBy
      versions.feeds.partitions versions.feeds.lost versions.feeds.parts.sheet
      versions.feeds.parts.period versions.feeds.parts.sketch versions.feeds.parts.totalsCheck
      versions.feeds.parts.keptOut versions.feeds.parts.dates.first versions.feeds.parts.dates.last
      """;

  private static final String INTENT_OF_FORMAT_1 =
      """
      format changes.rebuild changes.shape.table changes.shape.schema changes.shape.partitionBy
      changes.removed.files changes.removed.partitions changes.removed.partitionBy
      changes.added.leftOut changes.added.file.table changes.added.file.location
      changes.added.file.schema changes.added.file.spec changes.added.file.file
      changes.added.file.sources
      """;

  @Test
  void aLedgerEntryKeepsItsNames() {
    assertPinned(FileEntry.class, ENTRY_OF_FORMAT_1);
    assertThat(new String(Json.write(FileStatus.values()), StandardCharsets.UTF_8))
        .contains("loaded", "duplicate", "held", "failed", "superseded", "retracted");
  }

  @Test
  void anIntentKeepsItsNames() throws ClassNotFoundException {
    assertPinned(Class.forName("io.sheetberg.lake.journal.Intent"), INTENT_OF_FORMAT_1);
  }

  @Test
  void aComponentWithoutAPinnedNameIsFound() {
    record Inner(int loose) {}
    record Outer(@JsonProperty("inner") List<Inner> renamed) {}

    assertThat(names("", Outer.class)).containsExactly("inner", "inner.loose" + UNPINNED);
  }

  private static void assertPinned(Class<?> root, String released) {
    assertThat(names("", root))
        .noneMatch(name -> name.contains(UNPINNED))
        .contains(released.strip().split("\\s+", -1));
  }

  /** The dotted JSON name of each component of a record, and of the records inside it. */
  private static List<String> names(String prefix, Type type) {
    List<String> names = new ArrayList<>();
    if (type instanceof ParameterizedType generic) {
      for (Type argument : generic.getActualTypeArguments()) {
        names.addAll(names(prefix, argument));
      }
    } else if (type instanceof Class<?> known && known.isRecord()) {
      for (RecordComponent component : known.getRecordComponents()) {
        JsonProperty pinned = component.getAccessor().getAnnotation(JsonProperty.class);
        String name = prefix + (pinned == null ? component.getName() + UNPINNED : pinned.value());
        names.add(name);
        names.addAll(names(name + ".", component.getGenericType()));
      }
    }
    return names;
  }
}
