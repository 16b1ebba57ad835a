package io.sheetberg.repair;

import java.util.List;

/**
 * What {@code repair} has found and done.
 *
 * @param isMended whether the restorable findings have been restored, or only reported
 */
public record RepairResult(List<Finding> findings, boolean isMended) {
  /** Whether nothing is left for a person to do. */
  public boolean isSound() {
    return findings.stream()
        .allMatch(
            finding ->
                finding.outlook() == Finding.Outlook.NOTE
                    || (isMended && finding.outlook() == Finding.Outlook.RESTORABLE));
  }
}
