package io.sheetberg.landing;

import io.sheetberg.contract.Config;

/** Compiles the configuration that travels with each assignment, once for each change. */
public final class Configs {
  private final JobSpec job;
  private String text = "";
  private Config config = Config.EMPTY;

  public Configs(JobSpec job) {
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
