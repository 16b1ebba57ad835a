package io.sheetberg.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Reads S3's event messages: sent directly, by EventBridge or by way of SNS. */
final class S3Events {
  private static final ObjectMapper JSON = new ObjectMapper();

  private S3Events() {}

  /** The {@code s3://} locations that a message may mean; empty if it is no S3 event. */
  static Optional<Set<String>> locations(String message) {
    JsonNode event;
    try {
      event = JSON.readTree(message);
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
    if (event.path("Message").isTextual()) {
      return locations(event.path("Message").asText());
    }
    Set<String> locations = new HashSet<>();
    for (JsonNode record : event.path("Records")) {
      location(record.path("s3")).map(S3Events::decoded).ifPresent(locations::add);
    }
    // EventBridge's documentation does not say whether keys are encoded, so both are looked at.
    location(event.path("detail"))
        .ifPresent(
            location -> {
              locations.add(location);
              locations.add(decoded(location));
            });
    boolean isTest = event.path("Event").asText().equals("s3:TestEvent");
    return locations.isEmpty() && !isTest ? Optional.empty() : Optional.of(locations);
  }

  private static Optional<String> location(JsonNode subject) {
    return Optional.ofNullable(subject.at("/object/key").textValue())
        .map(key -> "s3://" + subject.at("/bucket/name").asText() + "/" + key);
  }

  private static String decoded(String location) {
    try {
      return URLDecoder.decode(location, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return location;
    }
  }
}
