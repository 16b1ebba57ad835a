package io.sheetberg.job.source;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.MapMaker;
import io.sheetberg.contract.Config;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.Settings;
import java.util.Map;
import java.util.Objects;

/** Compiles the configuration that travels with each assignment, once for each change. */
public final class ConfigCache {
  /** The job's own, the one before it, and those of replays. */
  private static final int KEPT = 8;

  private final LoadingCache<String, Config> configs;

  /** Weak keys are compared by identity. */
  private final Map<Config, String> texts = new MapMaker().weakKeys().makeMap();

  public ConfigCache(JobSpec job) {
    configs =
        CacheBuilder.newBuilder()
            .maximumSize(KEPT)
            .build(CacheLoader.from(text -> Settings.parse(text, job.configLocation())));
  }

  public Config of(String configText) {
    Config config = configs.getUnchecked(configText);
    texts.put(config, configText);
    return config;
  }

  /** The text of a configuration that {@link #of} gave. */
  public String textOf(Config config) {
    return Objects.requireNonNull(texts.get(config));
  }
}
