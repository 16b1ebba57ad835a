package io.sheetberg.coordinator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.sheetberg.conform.result.Event;
import io.sheetberg.lake.rows.Utf8;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.load.Bundle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.jspecify.annotations.Nullable;

/** What one generation has changed in the ledger so far, and where the new rows are staged. */
public final class LedgerEdits {
  private final Ledger ledger;
  private final long generation;
  private final long now = System.currentTimeMillis();
  private final Map<String, PathEdit> edits = new LinkedHashMap<>();
  private final List<RowData> events = new ArrayList<>();

  /** One path's change. Its entry as it will be is in the ledger. */
  public static final class PathEdit {
    final String path;
    public final @Nullable FileEntry before;

    /** For each bundle that has accepted rows of this path, the version's hash. */
    final IdentityHashMap<Bundle, String> staged = new IdentityHashMap<>();

    /** Whether all the rows that it had go. */
    boolean isCleared;

    private PathEdit(String path, @Nullable FileEntry before) {
      this.path = path;
      this.before = before;
    }
  }

  LedgerEdits(Ledger ledger) {
    this.ledger = ledger;
    this.generation = ledger.generation() + 1;
  }

  public long generation() {
    return generation;
  }

  long now() {
    return now;
  }

  public Collection<PathEdit> all() {
    return edits.values();
  }

  public @Nullable PathEdit of(String path) {
    return edits.get(path);
  }

  public FileEntry after(PathEdit edit) {
    return entry(edit.path);
  }

  /** A known path's entry, with the edits so far. */
  public FileEntry entry(String path) {
    return ledger.entry(path).orElseThrow();
  }

  /** The new rows of {@code ingest_events}. */
  public List<RowData> events() {
    return events;
  }

  void put(FileEntry entry) {
    edit(entry.path());
    ledger.put(
        new FileEntry(
            entry.latest(), entry.verdict(), entry.versions(), entry.reportedEvents(), generation));
  }

  /** Takes a path's rows out, those staged in this generation too. */
  void clear(String path) {
    PathEdit edit = edit(path);
    edit.isCleared = true;
    edit.staged.clear();
  }

  void stage(AcceptedVersion version, Bundle bundle) {
    edit(version.file().path()).staged.put(bundle, version.sha256());
  }

  boolean isStaged(String path, AcceptedVersion version) {
    PathEdit edit = edits.get(path);
    return edit != null && edit.staged.containsValue(version.sha256());
  }

  /** Records events of a path that has an entry, except those that its latest version has had. */
  void report(String path, List<Event> newEvents) {
    if (newEvents.isEmpty()) {
      return;
    }
    FileEntry entry = ledger.entry(path).orElseThrow();
    Set<Long> reportedEvents = new HashSet<>(entry.reportedEvents());
    for (Event event : newEvents) {
      String text = String.join("\n", event.kind(), event.table(), event.column(), event.message());
      if (reportedEvents.add(Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong())) {
        record(path, event);
      }
    }
    put(
        new FileEntry(
            entry.latest(), entry.verdict(), entry.versions(), reportedEvents, generation));
  }

  public void record(@Nullable String path, Event event) {
    events.add(
        GenericRowData.of(
            TimestampData.fromEpochMillis(now),
            Utf8.of(path),
            Utf8.of(event.table()),
            Utf8.of(event.column()),
            new Utf8(event.kind()),
            new Utf8(event.message()),
            generation));
  }

  /** Puts the ledger back as it was. */
  public void undo() {
    for (PathEdit edit : edits.values()) {
      if (edit.before == null) {
        ledger.forget(edit.path);
      } else {
        ledger.put(edit.before);
      }
    }
  }

  private PathEdit edit(String path) {
    return edits.computeIfAbsent(
        path, unused -> new PathEdit(path, ledger.entry(path).orElse(null)));
  }
}
