package io.sheetberg.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.support.Json;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class S3EventsTest {
  static final String TEST_EVENT = "{\"Service\": \"Amazon S3\", \"Event\": \"s3:TestEvent\"}";

  static String direct(String bucket, String encodedKey) {
    return "{\"Records\": [{\"s3\": " + subject(bucket, encodedKey) + "}]}";
  }

  static String fromEventBridge(String bucket, String key) {
    return "{\"detail-type\": \"Object Created\", \"detail\": " + subject(bucket, key) + "}";
  }

  private static String subject(String bucket, String key) {
    return "{\"bucket\": {\"name\": \"%s\"}, \"object\": {\"key\": \"%s\"}}".formatted(bucket, key);
  }

  @Test
  void aDirectEventHasAnEncodedKey() {
    assertThat(S3Events.locations(direct("in", "Q1+sales/caf%C3%A9%2B.csv")))
        .contains(Set.of("s3://in/Q1 sales/café+.csv"));
  }

  @Test
  void anEventMayComeByWayOfSns() {
    String wrapped = new String(Json.write(Map.of("Message", direct("in", "a.csv"))), UTF_8);
    assertThat(S3Events.locations(wrapped)).contains(Set.of("s3://in/a.csv"));
  }

  @Test
  void aKeyFromEventBridgeIsTakenBothWays() {
    assertThat(S3Events.locations(fromEventBridge("in", "a+b.csv")))
        .contains(Set.of("s3://in/a+b.csv", "s3://in/a b.csv"));
    assertThat(S3Events.locations(fromEventBridge("in", "100%.csv")))
        .contains(Set.of("s3://in/100%.csv"));
  }

  @Test
  void aTestEventNamesNothing() {
    assertThat(S3Events.locations(TEST_EVENT)).contains(Set.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hello", "[1]", "{\"Records\": [{}]}", "{\"Message\": \"hello\"}"})
  void otherMessagesAreNoEvents(String message) {
    assertThat(S3Events.locations(message)).isEmpty();
  }
}
