package io.sheetberg.cli;

import io.sheetberg.query.ConfiguredViews;
import io.sheetberg.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes. */
final class LocationOptions {
  static final String DEFAULT_CONFIG = "sheetberg.yaml";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The configuration. Default: ./sheetberg.yaml, if there is one.")
  private @Nullable String config;

  @Option(
      names = "--warehouse",
      paramLabel = "LOCATION",
      description = "A folder or an s3:// prefix. Default: the configuration's, else ./warehouse.")
  private @Nullable String warehouse;

  Settings settings() {
    Settings settings = uncheckedSettings();
    ConfiguredViews.check(settings.config());
    return settings;
  }

  /** Without parsing the views, for a command that parses them anyway when it runs a query. */
  Settings uncheckedSettings() {
    boolean hasDefault = config == null && Files.exists(Path.of(DEFAULT_CONFIG));
    return Settings.load(hasDefault ? DEFAULT_CONFIG : config, warehouse);
  }
}
