package io.sheetberg.conform.sheet;

import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.context.TableTypes;
import io.sheetberg.conform.profile.ColumnId;
import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.MissingColumns;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Sketch;
import io.sheetberg.conform.result.TotalsOutcome;
import io.sheetberg.conform.routing.SheetClaim;
import io.sheetberg.values.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What reading one sheet gave, beside its rows. It holds on to none of them. */
public final class SheetFindings {
  private record Topic(String kind, @Nullable String table, @Nullable String column) {}

  /** A table's columns that the contract declares, and those that the sheet has. */
  private record Presence(String table, List<String> declared, Set<String> present) {}

  private final String sheet;

  private final List<String> refusals;
  private final List<SheetResult> results = new ArrayList<>();
  private final Map<Topic, Event> events = new LinkedHashMap<>();
  private final List<String> holds = new ArrayList<>();
  private final Map<String, String> firstErrors = new HashMap<>();
  private final Map<ColumnId, Optional<ColumnType>> guesses = new HashMap<>();
  private final List<Presence> presences = new ArrayList<>();
  private Map<String, KeyIndex> keys = Map.of();
  private long comments;
  private boolean isClaimed;

  SheetFindings(String sheet, SheetClaim claim) {
    this.sheet = sheet;

    this.refusals = new ArrayList<>(claim.refusals());
    if (claim.contract() == null) {
      claim.events().forEach(this::add);
    }
    String conflict = claim.conflict();
    if (conflict != null) {
      hold(conflict);
    }
  }

  void passOver(String reason, List<Integer> headerRows, long skipped) {
    results.add(
        new SheetResult(
            sheet,
            null,
            null,
            reason,
            headerRows,
            List.of(),
            0,
            0,
            0,
            0,
            skipped,
            TotalsOutcome.NONE,
            List.of(),
            Sketch.EMPTY));
  }

  void add(SheetResult result) {
    results.add(result);
  }

  /** Keeps the first event of a kind for each column. */
  void add(Event event) {
    events.putIfAbsent(new Topic(event.kind(), event.table(), event.column()), event);
  }

  /** Notes that a table of the sheet goes into a contract's. */
  void markClaimed() {
    isClaimed = true;
  }

  void addRefusal(String reason) {
    refusals.add(reason);
  }

  void hold(String reason) {
    holds.add(reason);
  }

  void addError(String table, String message) {
    firstErrors.putIfAbsent(
        table, sheet.isEmpty() ? message : Messages.sheet(sheet) + ", " + message);
  }

  /** Notes a column that was read by a type, or by none, that only this sheet vouches for. */
  void addGuess(ColumnId column, @Nullable ColumnType type) {
    guesses.put(column, Optional.ofNullable(type));
  }

  void addPresence(String table, List<String> declared, Set<String> present) {
    presences.add(new Presence(table, declared, present));
  }

  void addKeys(Map<String, KeyIndex> added) {
    keys = added;
  }

  void countComment() {
    comments++;
  }

  /** Whether the sheet was read as it would have been after the sheets before it. */
  public boolean standsWith(TableTypes types) {
    boolean hasCurrentNames =
        results.stream()
            .flatMap(result -> Stream.ofNullable(result.target()))
            .allMatch(target -> target.hasCurrentNames(types::columns));
    return hasCurrentNames
        && guesses.entrySet().stream()
            .allMatch(
                guess -> {
                  ColumnType fixed = types.typeOf(guess.getKey().table(), guess.getKey().column());
                  return fixed == null || guess.getValue().equals(Optional.of(fixed));
                });
  }

  /** The events, given the columns that the tables had before this sheet. */
  public List<Event> events(TableTypes before) {
    for (Presence presence : presences) {
      Set<String> missing = new LinkedHashSet<>(presence.declared());
      missing.addAll(before.columns(presence.table()));
      missing.removeAll(presence.present());
      MissingColumns.events(Messages.sheet(sheet), presence.table(), missing).forEach(this::add);
    }
    return List.copyOf(events.values());
  }

  /** Hands the keys over, so that they are in memory once. */
  public Map<String, KeyIndex> takeKeys() {
    Map<String, KeyIndex> taken = keys;
    keys = Map.of();
    return taken;
  }

  public List<SheetResult> results() {
    return results;
  }

  public List<String> holds() {
    return holds;
  }

  public List<String> refusals() {
    return refusals;
  }

  /** The first error of each table, with its sheet. */
  public Map<String, String> firstErrors() {
    return firstErrors;
  }

  public boolean isClaimed() {
    return isClaimed;
  }

  public long comments() {
    return comments;
  }
}
