package io.sheetberg.aws;

import com.fasterxml.jackson.databind.JsonNode;
import io.sheetberg.support.Json;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import software.amazon.awssdk.services.glue.GlueClient;

/** What Glue refuses and moto accepts: an update of a stale version, and a very large request. */
final class GlueRules {
  /**
   * AWS publishes no figure. This is about what a table of 3,600 fields takes, which it refused.
   */
  private static final int MOST_BYTES = 512 * 1024;

  private final GlueClient glue;
  private final AtomicInteger staleUpdates = new AtomicInteger();

  record Refusal(String code, String message) {}

  GlueRules(URI moto) {
    glue = Moto.client(GlueClient.builder(), moto);
  }

  static boolean governs(Call call) {
    return call.action().equals("glue:CreateTable") || call.action().equals("glue:UpdateTable");
  }

  /** The caller lets no other write through between this check and its own. */
  Optional<Refusal> check(byte[] body) {
    if (body.length > MOST_BYTES) {
      return Optional.of(
          new Refusal("InvalidInputException", "Payload size of request exceeded limit"));
    }
    JsonNode request = Json.read(body, JsonNode.class);
    if (!request.has("VersionId")) {
      return Optional.empty();
    }
    String current =
        glue.getTable(
                get ->
                    get.databaseName(request.get("DatabaseName").asText())
                        .name(request.at("/TableInput/Name").asText()))
            .table()
            .versionId();
    if (request.get("VersionId").asText().equals(current)) {
      return Optional.empty();
    }
    staleUpdates.incrementAndGet();
    return Optional.of(
        new Refusal(
            "ConcurrentModificationException",
            "Update table failed due to concurrent modifications."));
  }

  int staleUpdates() {
    return staleUpdates.get();
  }
}
