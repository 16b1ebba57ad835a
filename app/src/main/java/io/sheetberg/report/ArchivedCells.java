package io.sheetberg.report;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import java.nio.file.Path;
import java.util.Optional;

/** Decides whether the cells of an archived file may be shown as they were sent. */
public final class ArchivedCells {
  private ArchivedCells() {}

  /** Why they may not, if so: they would show what the tables leave out on purpose. */
  public static Optional<String> reasonToWithhold(Config config, String path, Path copy) {
    if (areWithheld(config, path)) {
      return Optional.of("Its contract hides or leaves out columns, so its cells are not shown.");
    }
    return PasswordProtection.isOn(copy)
        ? Optional.of("It has a password, so its cells are not shown.")
        : Optional.empty();
  }

  /** Whether a contract of the file has sensitive columns, or leaves some out. */
  static boolean areWithheld(Config config, String path) {
    return config.contractsFor(path).stream().anyMatch(Contract::withholdsCells);
  }
}
