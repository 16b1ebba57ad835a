package io.sheetberg.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Any text gives a configuration or a {@link ConfigException}. */
public final class ConfigFuzzer {
  private ConfigFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      ConfigLoader.parse(new String(input, UTF_8), "fuzz.yaml");
    } catch (ConfigException e) {
      if (!e.errors().stream().allMatch(error -> error.startsWith("fuzz.yaml:"))) {
        throw e;
      }
    }
  }
}
