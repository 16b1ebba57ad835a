package io.sheetberg.conform;

import org.jspecify.annotations.Nullable;

/** Looks up a contract's {@code password_secret}. Safe to call from several threads. */
@FunctionalInterface
public interface Secrets {
  Secrets NONE = id -> null;

  /** Null if there is no such secret. */
  @Nullable String secret(String id);
}
