package io.sheetberg.load;

import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.Target;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.ledger.entry.LaterRetry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a worker found in one file. Nothing is decided yet.
 *
 * @param basedOn the generation of the path's latest arrival when the file was handed out
 * @param reason why the file is held or failed
 * @param version what it would give, if it is loadable
 * @param targets the columns that it was read into, raw tables' too
 */
public record StagedVersion(
    FileVersion file,
    long basedOn,
    Outcome outcome,
    @Nullable String reason,
    @Nullable AcceptedVersion version,
    List<Target> targets,
    List<Event> events) {

  /** The result of reading it, before it is compared with any other file. */
  public enum Outcome {
    LOADABLE,
    HELD,
    FAILED,
    /** The bytes that the ledger has already; they were not read. */
    UNCHANGED
  }

  public static StagedVersion failed(FileVersion file, long basedOn, String reason) {
    return new StagedVersion(file, basedOn, Outcome.FAILED, reason, null, List.of(), List.of());
  }

  static StagedVersion unchanged(FileVersion file, long basedOn) {
    return new StagedVersion(file, basedOn, Outcome.UNCHANGED, null, null, List.of(), List.of());
  }

  /** Whether it has anything that rests on the tables' columns or on staged files. */
  public boolean isRead() {
    return version != null || !targets.isEmpty();
  }

  /** Whether it is held or failed for what its archived bytes hold, and not by the platform. */
  public boolean isRefusedForItsBytes() {
    return reason != null && file.sha256() != null && !LaterRetry.isMarked(reason);
  }

  public StagedVersion withFile(FileVersion file) {
    return new StagedVersion(file, basedOn, outcome, reason, version, targets, events);
  }

  /** This file, held for a reason that lies outside it. */
  public StagedVersion held(String cause) {
    return new StagedVersion(file, basedOn, Outcome.HELD, cause, null, List.of(), List.of());
  }

  public StagedVersion withBasedOn(long generation) {
    return new StagedVersion(file, generation, outcome, reason, version, targets, events);
  }

  public String path() {
    return file.path();
  }
}
