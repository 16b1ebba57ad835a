package io.sheetberg.aws;

import software.amazon.awssdk.services.sns.SnsClient;

/** An SNS topic. */
public record SnsTopic(String arn) {
  /** Sends a message, whose subject is one line of under 100 characters. */
  public void publish(String subject, String message) {
    try (SnsClient sns = Clients.near(arn, SnsClient.builder())) {
      sns.publish(publish -> publish.topicArn(arn).subject(subject).message(message));
    }
  }
}
