package io.sheetberg.contract;

import org.jspecify.annotations.Nullable;

/** Where a secret is kept: in an environment variable, or under an id in AWS Secrets Manager. */
public record SecretName(@Nullable String variable, @Nullable String id) {
  public boolean isGiven() {
    return variable != null || id != null;
  }
}
