package io.sheetberg.expect;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.FeedRules.Expect;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.ledger.AuditTables;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/**
 * Finds the files that are overdue. Nothing is stored but the events: what is late follows from the
 * tables and the time, so it is right again after any retraction or replay.
 */
public final class LateFiles {
  /** A mistyped year in one name must not bring thousands of events. */
  private static final int MOST_PERIODS = 400;

  private LateFiles() {}

  public static boolean isAnyExpected(Config config) {
    return config.contracts().values().stream().anyMatch(each -> each.feed().expect() != null);
  }

  /** By table, sender and period. */
  public static List<LateFile> find(Warehouse warehouse, Config config, Instant now) {
    List<LateFile> late = new ArrayList<>();
    for (Contract contract : config.contracts().values()) {
      Expect expect = contract.feed().expect();
      if (expect != null) {
        Slot lastDue = Slot.lastDue(expect.every(), expect.within(), now);
        senders(warehouse, contract, expect)
            .forEach(
                (sender, arrived) ->
                    missing(arrived, lastDue)
                        .forEach(slot -> late.add(lateFile(contract, expect, sender, slot))));
      }
    }
    return late;
  }

  /** An event for each late file that has had none. */
  public static List<Event> unrecorded(Warehouse warehouse, List<LateFile> late) {
    Set<String> recorded = new HashSet<>();
    if (!late.isEmpty()) {
      warehouse.table(AuditTables.EVENTS.table()).ifPresent(events -> read(events, recorded));
    }
    return late.stream()
        .filter(file -> !recorded.contains(file.missing()))
        .map(LateFile::event)
        .toList();
  }

  /** Those that have sent something, and those that an {@code enum} names. */
  private static Map<String, Set<LocalDate>> senders(
      Warehouse warehouse, Contract contract, Expect expect) {
    Map<String, Set<LocalDate>> senders = FilledSlots.bySender(warehouse, contract, expect);
    ColumnRule column = expect.forEach() == null ? null : contract.columns().get(expect.forEach());
    if (column != null) {
      column.allowed().forEach(sender -> senders.putIfAbsent(sender, Set.of()));
    }
    if (senders.isEmpty()) {
      senders.put(FilledSlots.ANYONE, Set.of());
    }
    expect.except().forEach(senders::remove);
    return senders;
  }

  /** From the sender's first file on. One that has never sent any owes only the latest. */
  private static List<Slot> missing(Set<LocalDate> arrived, Slot lastDue) {
    LocalDate first = arrived.isEmpty() ? lastDue.start() : Collections.min(arrived);
    List<Slot> missing = new ArrayList<>();
    Slot slot = lastDue;
    for (int back = 0; back < MOST_PERIODS && !slot.start().isBefore(first); back++) {
      if (!arrived.contains(slot.start())) {
        missing.add(slot);
      }
      slot = slot.previous();
    }
    Collections.reverse(missing);
    return missing;
  }

  private static LateFile lateFile(Contract contract, Expect expect, String sender, Slot slot) {
    return new LateFile(
        contract.table(),
        expect.forEach(),
        sender.equals(FilledSlots.ANYONE) ? null : sender,
        slot.label(),
        slot.dueAt(expect.within()));
  }

  private static void read(Table events, Set<String> recorded) {
    String late = CautionKind.FILE_LATE.toString();
    Schema columns = events.schema().select("kind", "message");
    TableRows.read(
        events,
        Expressions.equal("kind", late),
        columns,
        row -> {
          if (row.getString(0).toString().equals(late)) {
            String message = row.getString(1).toString();
            recorded.add(message.substring(0, message.lastIndexOf(LateFile.DUE)));
          }
        });
  }
}
