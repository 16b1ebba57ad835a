package io.sheetberg.health;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import io.sheetberg.conform.context.YearSpans;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Places held and failed files. Such a version has no rows, so its tables are those of its
 * contracts, or else those of the loaded files with the same name apart from the period.
 */
final class UnloadedFiles implements CautionCheck {
  private final Config config;
  private final SetMultimap<String, String> tablesByPath = HashMultimap.create();

  UnloadedFiles(Config config) {
    this.config = config;
  }

  @Override
  public void add(FileEntry entry) {
    entry.contributions().forEach(given -> tablesByPath.put(entry.path(), given.table().intern()));
  }

  @Override
  public List<Caution> cautions(Overview overview) {
    List<FileEntry> waiting = overview.needingAttention();
    if (waiting.isEmpty()) {
      return List.of();
    }
    SetMultimap<String, String> tablesByName = TreeMultimap.create();
    tablesByPath.asMap().forEach((path, tables) -> tablesByName.putAll(name(path), tables));
    List<Caution> cautions = new ArrayList<>();
    for (FileEntry entry : waiting) {
      CautionKind kind =
          entry.status() == FileStatus.HELD ? CautionKind.FILE_HELD : CautionKind.FILE_FAILED;
      List<String> periods = Stream.ofNullable(period(entry)).map(Period::toString).toList();
      String reason = Objects.toString(entry.verdict().reason(), "");
      for (String table : tables(entry.latest().file().routedAs(), tablesByName)) {
        cautions.add(new Caution(kind, table, periods, entry.path(), reason));
      }
    }
    return cautions;
  }

  private Collection<String> tables(String path, SetMultimap<String, String> tablesByName) {
    List<String> claiming = config.contractsFor(path).stream().map(Contract::table).toList();
    if (!claiming.isEmpty()) {
      return claiming;
    }
    return tablesByName.containsKey(name(path))
        ? tablesByName.get(name(path))
        : List.of(name(path));
  }

  private @Nullable Period period(FileEntry entry) {
    Period.Kind shortSpan = YearSpans.shortSpan(entry.latest().file().spanNames(), null);
    return SourceName.of(entry.path()).period("", shortSpan, config.locale());
  }

  private static String name(String path) {
    return SourceName.of(path).table("");
  }
}
