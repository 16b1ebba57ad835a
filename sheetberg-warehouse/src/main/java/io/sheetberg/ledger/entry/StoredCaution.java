package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event of a version's reading that could change a sum. It stands while the version does. */
public record StoredCaution(
    @JsonProperty("kind") String kind,
    @JsonProperty("table") @Nullable String table,
    @JsonProperty("column") @Nullable String column,
    @JsonProperty("message") String message) {

  /** Keeps a ledger entry small. {@code ingest_events} has them all. */
  private static final int MOST_OF_A_KIND = 20;

  /** When a sheet has more events of one kind, they make one caution. */
  private static final int MOST_APART = 3;

  /** The events of standing kinds, up to a limit for each kind and table. */
  public static List<StoredCaution> among(List<Event> events) {
    Map<Object, List<Event>> bySheet = new LinkedHashMap<>();
    for (Event event : events) {
      if (CautionKind.ofEvent(event.kind()).filter(CautionKind::isStanding).isPresent()) {
        Object key =
            event.sheet() == null
                ? event
                : Arrays.asList(event.kind(), event.table(), event.sheet());
        bySheet.computeIfAbsent(key, unused -> new ArrayList<>()).add(event);
      }
    }
    Multiset<String> counts = HashMultiset.create();
    List<StoredCaution> cautions = new ArrayList<>();
    for (List<Event> alike : bySheet.values()) {
      boolean isFolded = alike.size() > MOST_APART;
      for (Event event : isFolded ? alike.subList(0, 1) : alike) {
        if (counts.add(event.kind() + " " + event.table(), 1) < MOST_OF_A_KIND) {
          String message =
              event.message() + (isFolded ? others(alike.subList(1, alike.size())) : "");
          cautions.add(new StoredCaution(event.kind(), event.table(), event.column(), message));
        }
      }
    }
    return cautions;
  }

  private static String others(List<Event> events) {
    String columns =
        events.stream()
            .flatMap(event -> Stream.ofNullable(event.column()))
            .distinct()
            .limit(MOST_APART)
            .collect(Collectors.joining(", "));
    return " ingest_events has %s more like this%s."
        .formatted(events.size(), columns.isEmpty() ? "" : ", as in " + columns);
  }
}
