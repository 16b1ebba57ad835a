package io.sheetberg.coordinator.plan;

import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.StagedVersion;
import java.util.Objects;

/** A version that a worker has read, and the bundle that has its rows. */
public record StagedRows(StagedVersion reading, Bundle bundle) {
  AcceptedVersion version() {
    return Objects.requireNonNull(reading.version());
  }

  boolean isContainer() {
    AcceptedVersion version = reading.version();
    return version != null && version.members() != null;
  }
}
