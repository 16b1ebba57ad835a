package io.sheetberg.draft;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.Glob;
import io.sheetberg.draft.groups.SheetGroup;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a draft takes over from existing contracts: all that their files need to be opened. */
final class OpenSettings {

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
          Charset encoding = contract.encoding();
          keep(settings, "encoding", encoding == null ? null : encoding.name());
          keep(settings, "password_env", contract.password().variable());
          keep(settings, "password_secret", contract.password().id());
        });
    return settings;
  }

  private static void keep(Map<String, List<String>> settings, String key, @Nullable String value) {
    if (value != null) {
      settings.putIfAbsent(key, List.of(value));
    }
  }
}
