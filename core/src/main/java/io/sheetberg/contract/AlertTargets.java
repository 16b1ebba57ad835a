package io.sheetberg.contract;

import org.jspecify.annotations.Nullable;

/**
 * Where alerts go. A webhook's address is a secret, so the configuration only says where it is.
 *
 * @param topic the ARN of an SNS topic
 * @param webhookEnv the environment variable that holds a webhook's address
 * @param webhookSecret or its id in AWS Secrets Manager
 */
public record AlertTargets(
    @Nullable String topic, @Nullable String webhookEnv, @Nullable String webhookSecret) {
  public static final AlertTargets NONE = new AlertTargets(null, null, null);
}
