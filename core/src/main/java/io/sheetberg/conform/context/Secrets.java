package io.sheetberg.conform.context;

import io.sheetberg.contract.Contract;
import io.sheetberg.contract.SecretName;
import io.sheetberg.workbook.UnreadableFileException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks up the secrets that contracts name. Safe to call from several threads. */
@FunctionalInterface
public interface Secrets {
  Secrets NONE = id -> null;

  /** Null if there is no such secret. */
  @Nullable String secret(String id);

  /** The password of the first of a file's contracts that has one. */
  default @Nullable String password(List<Contract> contracts) {
    return contracts.stream()
        .map(contract -> find(contract.password()))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The warehouse's own key for hashes. A dry run stores no hashes, so any key will do. */
  default String ownHashKey() {
    return "dry run";
  }

  /** The key of a contract's {@code sensitive: hash}. */
  default String hashKey(Contract contract) {
    SecretName name = contract.hashKey();
    String key = name.isGiven() ? find(name) : ownHashKey();
    if (key == null || key.isEmpty()) {
      throw new UnreadableFileException(
          "The key for the hashes of %s is missing: %s is not set. Set it, and replay the file."
              .formatted(contract.table(), name.variable() != null ? name.variable() : name.id()));
    }
    return key;
  }

  private @Nullable String find(SecretName name) {
    if (name.variable() != null) {
      return System.getenv(name.variable());
    }
    return name.id() == null ? null : secret(name.id());
  }
}
