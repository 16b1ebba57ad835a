package io.sheetberg.contract;

import io.sheetberg.contract.YamlSetting.Mapping;
import io.sheetberg.values.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the settings of a contract that each look sound, but that together can never work. */
final class DeadSettings {
  private DeadSettings() {}

  static void report(Contract contract, Mapping keys) {
    checkSplits(contract, keys.get("split").entries());
    checkStored(contract, contract.key(), keys.get("key"));
    checkStored(contract, contract.partitionBy(), keys.get("partition_by"));
    FeedRules.Expect expect = contract.feed().expect();
    if (expect != null && expect.forEach() != null) {
      checkStored(contract, List.of(expect.forEach()), keys.get("expect"));
    }
    checkLabels(contract, keys.get("columns").entries());
    Contract.Unpivot unpivot = contract.unpivot();
    if (unpivot != null) {
      for (String name : unpivot.names()) {
        if (Objects.requireNonNull(contract.columns().get(name)).sensitive() != null) {
          keys.get("unpivot")
              .error(
                  "headers are stored in ingest_sheets, so \""
                      + name
                      + "\" cannot be \"sensitive\"");
        }
      }
    }
  }

  private static void checkSplits(Contract contract, Map<String, YamlSetting> settings) {
    Map<String, String> headers = new HashMap<>();
    settings.forEach(
        (header, setting) -> {
          ColumnRule column = contract.columnFor(header);
          String other =
              headers.putIfAbsent(column == null ? Names.key(header) : column.nameKey(), header);
          if (Names.key(header).isEmpty()) {
            setting.error("it has no letter or digit, so it names no header");
          } else if (other != null) {
            setting.error("this is the same header as \"" + other + "\", which is split already");
          } else if (Names.LINEAGE.contains(header)) {
            setting.error(
                "\"split\" cuts only the cells under a header; take a part of a name with \"in_path\" or \"in_sheet\"");
          } else if (column == null && isFilledElsewhere(contract, header)) {
            setting.error(
                "\"split\" cuts only the cells under a header, and another setting fills this column");
          }
        });
  }

  private static void checkLabels(Contract contract, Map<String, YamlSetting> settings) {
    Map<String, String> owners = new HashMap<>();
    settings.forEach(
        (name, setting) -> {
          ColumnRule column = contract.columns().get(name);
          if (column != null && column.source() instanceof ColumnSource.BesideLabel source) {
            for (Glob label : source.labels()) {
              String owner = owners.computeIfAbsent(Names.key(label.toString()), unused -> name);
              if (!owner.equals(name)) {
                setting.error(
                    "the label \""
                        + label
                        + "\" fills \""
                        + owner
                        + "\" already; copy that column with \"compute\"");
              }
            }
          }
        });
  }

  /** A header may share its name with one of its own parts, as Name does with name and title. */
  private static boolean isFilledElsewhere(Contract contract, String header) {
    String name = Names.column(header);
    return contract.columns().containsKey(name)
        && contract.splits().stream()
            .noneMatch(split -> split.header().equals(header) && split.into().contains(name));
  }

  private static void checkStored(Contract contract, List<String> names, YamlSetting setting) {
    for (String name : names) {
      ColumnRule column = contract.columns().get(name);
      if (column != null && column.sensitive() == Sensitivity.DROP) {
        setting.error(
            "\"" + name + "\" is dropped, so the table lacks it; use \"sensitive: hash\"");
      }
    }
  }
}
