package io.sheetberg.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event of a version's reading that could change a sum. It stands while the version does. */
public record StoredCaution(
    @JsonProperty("kind") String kind,
    @JsonProperty("table") @Nullable String table,
    @JsonProperty("column") @Nullable String column,
    @JsonProperty("message") String message) {

  /** Keeps a ledger entry small. {@code ingest_events} has them all. */
  private static final int MOST_OF_A_KIND = 20;

  /** The events of standing kinds, up to a limit for each kind and table. */
  public static List<StoredCaution> among(List<Event> events) {
    Multiset<String> counts = HashMultiset.create();
    List<StoredCaution> cautions = new ArrayList<>();
    for (Event event : events) {
      if (CautionKind.ofEvent(event.kind()).filter(CautionKind::isStanding).isPresent()
          && counts.add(event.kind() + " " + event.table(), 1) < MOST_OF_A_KIND) {
        cautions.add(
            new StoredCaution(event.kind(), event.table(), event.column(), event.message()));
      }
    }
    return cautions;
  }
}
