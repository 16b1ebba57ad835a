package io.sheetberg.conform.context;

import io.sheetberg.contract.Contract;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks up a contract's {@code password_secret}. Safe to call from several threads. */
@FunctionalInterface
public interface Secrets {
  Secrets NONE = id -> null;

  /** Null if there is no such secret. */
  @Nullable String secret(String id);

  /** The password of the first of a file's contracts that has one. */
  default @Nullable String password(List<Contract> contracts) {
    return contracts.stream()
        .map(this::passwordOf)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private @Nullable String passwordOf(Contract contract) {
    if (contract.passwordEnv() != null) {
      return System.getenv(contract.passwordEnv());
    }
    return contract.passwordSecret() == null ? null : secret(contract.passwordSecret());
  }
}
