package io.sheetberg.job.source;

import io.sheetberg.contract.Config;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.Settings;

/** Compiles the configuration that travels with each assignment, once for each change. */
public final class ConfigCache {
  private final JobSpec job;
  private String text = "";
  private Config config = Config.EMPTY;

  public ConfigCache(JobSpec job) {
    this.job = job;
  }

  public synchronized Config of(String configText) {
    if (!configText.equals(text)) {
      config = Settings.parse(configText, job.configLocation());
      text = configText;
    }
    return config;
  }
}
