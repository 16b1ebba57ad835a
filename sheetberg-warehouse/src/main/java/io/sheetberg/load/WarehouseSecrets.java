package io.sheetberg.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.sheetberg.aws.SecretsManager;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.load.staging.PlatformFault;
import io.sheetberg.store.Store;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The secrets of a load. A failure to fetch one is the platform's fault, and never the file's. */
final class WarehouseSecrets implements Secrets {
  private static final String HASH_KEY = "keys/hash";
  private static final int KEY_BYTES = 32;

  private final Secrets named = new SecretsManager();
  private final Supplier<String> ownKey;

  WarehouseSecrets(Store store) {
    this.ownKey = Suppliers.memoize(() -> readOrMakeKey(store));
  }

  @Override
  public @Nullable String secret(String id) {
    return PlatformFault.ifCallFails(() -> Optional.ofNullable(named.secret(id))).orElse(null);
  }

  @Override
  public String ownHashKey() {
    return PlatformFault.ifCallFails(ownKey);
  }

  /** Of several workers that make a key at once, one stores it and all read that one. */
  private static String readOrMakeKey(Store store) {
    if (store.find(HASH_KEY).isEmpty()) {
      byte[] key = new byte[KEY_BYTES];
      new SecureRandom().nextBytes(key);
      store.create(HASH_KEY, HexFormat.of().formatHex(key).getBytes(UTF_8));
    }
    return store.readText(HASH_KEY).orElseThrow();
  }
}
