package io.sheetberg.draft;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.Glob;
import io.sheetberg.draft.groups.SheetGroup;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a draft takes over from existing contracts: all that their files need to be opened. */
final class OpenSettings {
  static final List<String> KEYS = List.of("encoding", "password_env", "password_secret");

  private OpenSettings() {}

  /** The configuration with its locale and encoding, and with contracts that only open files. */
  static Config only(Config config) {
    Map<String, Contract> contracts = new LinkedHashMap<>();
    for (Contract contract : config.contracts().values()) {
      Map<String, List<String>> settings = settings(Stream.of(contract));
      if (!settings.isEmpty()) {
        settings.put(Proposal.FILES, contract.files().stream().map(Glob::toString).toList());
        Proposal bare = new Proposal(contract.table(), List.of(), settings, List.of());
        contracts.put(contract.table(), ContractsYaml.contract(bare));
      }
    }
    Config base = ContractsYaml.config(config.locale(), List.of());
    return new Config(
        base.landing(),
        base.warehouse(),
        base.catalog(),
        base.database(),
        base.locale(),
        config.encoding(),
        base.unmatched(),
        base.alerts(),
        contracts,
        base.fingerprint(),
        base.views());
  }

  static Map<String, List<String>> settings(Config config, SheetGroup group) {
    Map<String, List<String>> settings =
        settings(group.files().flatMap(path -> config.contractsFor(path).stream()));
    if (config.encoding() != null) {
      settings.putIfAbsent("encoding", List.of(config.encoding().name()));
    }
    return settings;
  }

  private static Map<String, List<String>> settings(Stream<Contract> contracts) {
    Map<String, List<String>> settings = new LinkedHashMap<>();
    contracts.forEach(
        contract -> {
          Object[] values = {
            contract.encoding(), contract.password().variable(), contract.password().id()
          };
          for (int key = 0; key < values.length; key++) {
            if (values[key] != null) {
              settings.putIfAbsent(KEYS.get(key), List.of(values[key].toString()));
            }
          }
        });
    return settings;
  }
}
