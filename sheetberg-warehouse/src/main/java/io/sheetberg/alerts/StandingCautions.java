package io.sheetberg.alerts;

import com.google.common.hash.Hashing;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.health.Caution;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.store.Store;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The cautions that no event announces, such as a gap in a feed. The warehouse records the hashes
 * of those that stood at the last digest, so each is sent once for as long as it stands.
 */
final class StandingCautions {
  private final String sentKey;
  private final Store store;
  private Set<String> sent;
  private Map<String, Caution> standing = Map.of();
  private boolean isKnown;

  StandingCautions(Warehouse warehouse, String sentKey) {
    this.sentKey = sentKey;
    store = warehouse.store();
    sent = store.readText(sentKey).stream().flatMap(String::lines).collect(Collectors.toSet());
  }

  /** Takes all the cautions that stand now. */
  void update(List<Caution> cautions) {
    standing = new LinkedHashMap<>();
    isKnown = true;
    for (Caution caution : cautions) {
      if (caution.kind().origin() == CautionKind.Origin.STATE) {
        standing.put(
            Hashing.farmHashFingerprint64().hashUnencodedChars(caution.toString()).toString(),
            caution);
      }
    }
  }

  /** Adds those that have not been sent. */
  void addNew(Digest digest) {
    standing.forEach(
        (hash, caution) -> {
          if (!sent.contains(hash)) {
            digest.add(caution.kind().toString(), caution.table(), null, caution.file());
          }
        });
  }

  /** Records that the digest has gone out, or that it had nothing to say. */
  void markSent() {
    if (isKnown && !sent.equals(standing.keySet())) {
      store.writeText(sentKey, String.join("\n", standing.keySet()));
      sent = standing.keySet();
    }
  }
}
