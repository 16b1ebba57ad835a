package io.sheetberg.coordinator.plan;

import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Target;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.coordinator.rules.RepeatPolicy;
import io.sheetberg.coordinator.schema.PendingSchemas;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.load.StagedVersion;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Lets a table's guessed types give way once the version that they were guessed from is gone, as
 * when the whole of a file replaces the first rows of a stalled copy. The table then has no other
 * rows, so it is rebuilt in the types that the new version would have given a new table.
 */
record GuessedTypes(Config config, Ledger ledger, PendingSchemas columns, ArchiveReader archive) {
  /** A larger file is read again only if some cell does not fit. */
  private static final long SMALL_BYTES = 4 << 20;

  /** Decides a version, and says whether it loads. */
  @FunctionalInterface
  interface Admission {
    boolean admit(StagedRows staged);
  }

  /** Offers the version in its own types if they differ, and otherwise as it was read. */
  void offer(StagedRows staged, Admission admission) {
    StagedVersion reading = staged.reading();
    Set<String> tables = guessedFromItAlone(reading);
    if (tables.isEmpty()) {
      admission.admit(staged);
      return;
    }
    Runnable undo = columns.forgetTypes(tables);
    StagedRows fresh = archive.read(reading.file());
    boolean isRetyped =
        fresh.reading().version() != null
            && describe(reading, BusinessColumn::name)
                .containsAll(describe(fresh.reading(), BusinessColumn::name))
            && !describe(reading, GuessedTypes::typed)
                .containsAll(describe(fresh.reading(), GuessedTypes::typed));
    if (!isRetyped) {
      undo.run();
      admission.admit(staged);
    } else if (!admission.admit(fresh)) {
      undo.run();
    }
  }

  private Set<String> guessedFromItAlone(StagedVersion reading) {
    String path = reading.path();
    if (!mayHaveOtherTypes(reading)
        || ledger.entry(path).filter(entry -> entry.versions().size() > 1).isPresent()
        || !reading.targets().stream().allMatch(target -> keepsOneVersion(target.table()))) {
      return Set.of();
    }
    return reading.targets().stream()
        .filter(target -> target.columns().stream().anyMatch(GuessedTypes::isInherited))
        .map(Target::table)
        .filter(table -> ledger.contributingTo(table).map(FileEntry::path).allMatch(path::equals))
        .filter(table -> !columns.of(table).isEmpty())
        .collect(Collectors.toSet());
  }

  private static boolean mayHaveOtherTypes(StagedVersion reading) {
    AcceptedVersion version = reading.version();
    return version == null
        || reading.file().size() <= SMALL_BYTES
        || version.contributions().stream().anyMatch(contribution -> contribution.invalid() > 0)
        || reading.events().stream().anyMatch(event -> event.is(CautionKind.CELLS_UNREAD));
  }

  /** A partition's column cannot be replaced, and appended versions keep their rows. */
  private boolean keepsOneVersion(String table) {
    Contract contract = config.contracts().get(table);
    return contract == null
        || (contract.partitionBy().isEmpty()
            && RepeatPolicy.of(table, config) != RepeatPolicy.APPEND);
  }

  private static boolean isInherited(BusinessColumn column) {
    return column.origin() == BusinessColumn.Origin.KNOWN;
  }

  private static String typed(BusinessColumn column) {
    return column.name() + " " + column.type();
  }

  private static Set<List<String>> describe(
      StagedVersion reading, Function<BusinessColumn, String> what) {
    return reading.targets().stream()
        .flatMap(
            target ->
                target.columns().stream()
                    .map(column -> List.of(target.table(), what.apply(column))))
        .collect(Collectors.toSet());
  }
}
