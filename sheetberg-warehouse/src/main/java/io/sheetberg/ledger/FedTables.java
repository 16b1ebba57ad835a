package io.sheetberg.ledger;

import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.Set;
import java.util.TreeSet;

/** Which tables have rows of a version, by what the ledger says of it. */
public final class FedTables {
  private FedTables() {}

  public static Set<String> of(AcceptedVersion version) {
    Set<String> tables = new TreeSet<>(Set.of(AuditTables.SHEETS.table()));
    if (version.skipped() > 0) {
      tables.add(AuditTables.SKIPPED.table());
    }
    if (version.comments() > 0) {
      tables.add(AuditTables.COMMENTS.table());
    }
    for (TableContribution contribution : version.contributions()) {
      if (contribution.isShown()) {
        tables.add(contribution.table());
        if (contribution.invalid() > 0) {
          tables.add(contribution.table() + RecordTables.INVALID);
        }
        if (contribution.raw()) {
          tables.add(contribution.table() + RecordTables.RAW);
        }
      }
    }
    return tables;
  }

  /** The tables that have rows of any of a path's versions. */
  public static Set<String> of(FileEntry entry) {
    Set<String> tables = new TreeSet<>();
    entry.shownVersions().forEach(version -> tables.addAll(of(version)));
    return tables;
  }
}
