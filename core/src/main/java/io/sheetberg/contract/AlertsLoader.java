package io.sheetberg.contract;

import static com.google.common.base.Preconditions.checkArgument;

import io.sheetberg.contract.YamlSetting.Mapping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code alerts}. */
final class AlertsLoader {
  static final List<String> KEYS = List.of("topic", "webhook_env", "webhook_secret");

  private AlertsLoader() {}

  static AlertTargets load(YamlSetting setting) {
    Mapping keys = setting.section(KEYS);
    if (setting.isPresent() && !setting.isScalar() && keys.entries().isEmpty()) {
      setting.error("give \"topic\", \"webhook_env\" or \"webhook_secret\"");
    }
    if (keys.get("webhook_env").isPresent() && keys.get("webhook_secret").isPresent()) {
      keys.get("webhook_secret").error("give \"webhook_env\" or this, not both");
    }
    return new AlertTargets(
        keys.get("topic").read(AlertsLoader::arn),
        secretName(keys.get("webhook_env"), "[A-Za-z_]\\w*", "an environment variable"),
        secretName(keys.get("webhook_secret"), "(?!.*://).+", "a secret"));
  }

  private static String arn(String topic) {
    checkArgument(
        topic.matches("arn:[^:]+:sns:[^:]+:[^:]*:[^:]+"),
        "write the topic's ARN, like arn:aws:sns:REGION:ACCOUNT:NAME");
    return topic;
  }

  /** The error does not quote the value, which may be the address itself. */
  private static @Nullable String secretName(YamlSetting setting, String pattern, String holder) {
    String name = setting.text();
    if (name != null && !name.matches(pattern)) {
      setting.error("write the name of " + holder + " that holds the address, not the address");
    }
    return name;
  }
}
