package io.sheetberg.status;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.health.Caution;
import io.sheetberg.health.Overview;
import io.sheetberg.health.TableOverview;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a command that changed some files reports: those files, the tables that they feed as these
 * now stand, and the cautions of both.
 *
 * @param changed counts over the changed files alone
 */
public record RunSummary(Overview changed, List<TableOverview> tables, List<Caution> cautions) {
  public static RunSummary of(WarehouseStatus status, Collection<FileEntry> changed) {
    Set<String> paths = changed.stream().map(FileEntry::path).collect(Collectors.toSet());
    Set<String> fed =
        changed.stream()
            .flatMap(FileEntry::contributions)
            .map(TableContribution::table)
            .collect(Collectors.toSet());
    return new RunSummary(
        Overview.of(changed),
        status.overview().tables().stream().filter(table -> fed.contains(table.name())).toList(),
        status.cautions().stream()
            .filter(
                caution ->
                    caution.tables().stream().anyMatch(fed::contains)
                        || paths.contains(caution.file())
                        || caution.kind() == CautionKind.FILE_LATE)
            .toList());
  }
}
