package io.sheetberg.aws;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.sheetberg.conform.context.Secrets;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.secretsmanager.model.InvalidRequestException;
import software.amazon.awssdk.services.secretsmanager.model.ResourceNotFoundException;

/** Workbook passwords from AWS Secrets Manager. A changed one is seen within a minute. */
public final class SecretsManager implements Secrets {
  @Override
  public @Nullable String secret(String id) {
    return Lookup.PASSWORDS.getUnchecked(id).orElse(null);
  }

  /** A class apart, so that the SDK loads only once a contract names a secret. */
  private static final class Lookup {
    static final LoadingCache<String, Optional<String>> PASSWORDS =
        CacheBuilder.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(1))
            .build(CacheLoader.from(Lookup::fetch));

    private static Optional<String> fetch(String id) {
      try (SecretsManagerClient client = Clients.near(id, SecretsManagerClient.builder())) {
        return Optional.ofNullable(client.getSecretValue(get -> get.secretId(id)).secretString())
            .map(Lookup::password);
      } catch (ResourceNotFoundException | InvalidRequestException absentOrDeleted) {
        return Optional.empty();
      }
    }

    /** The console stores keys and values as JSON, unless it is told to store plain text. */
    private static String password(String secret) {
      try {
        JsonNode pairs = new ObjectMapper().readTree(secret);
        return pairs.isObject() && pairs.size() == 1
            ? pairs.elements().next().asText()
            : pairs.path("password").asText(secret);
      } catch (JsonProcessingException plainText) {
        return secret;
      }
    }
  }
}
