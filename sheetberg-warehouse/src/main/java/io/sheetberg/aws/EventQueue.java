package io.sheetberg.aws;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * An SQS queue of S3 events. An event is deleted as soon as it is received: it is only a hint, and
 * a job that starts again lists its areas. Any other message is left for the dead-letter queue.
 */
public final class EventQueue implements AutoCloseable {
  private static final int MOST_MESSAGES = 10;
  private static final int LONGEST_WAIT_SECONDS = 20;

  private final String url;
  private final SqsClient sqs;

  public EventQueue(String url) {
    this.url = url;
    this.sqs = Clients.near(url, SqsClient.builder());
  }

  /** Waits a while for events, and returns the {@code s3://} locations that they name. */
  public Set<String> receive() {
    List<Message> messages =
        sqs.receiveMessage(
                receive ->
                    receive
                        .queueUrl(url)
                        .maxNumberOfMessages(MOST_MESSAGES)
                        .waitTimeSeconds(LONGEST_WAIT_SECONDS))
            .messages();
    Set<String> locations = new HashSet<>();
    List<DeleteMessageBatchRequestEntry> understood = new ArrayList<>();
    for (Message message : messages) {
      Optional<Set<String>> named = S3Events.locations(message.body());
      if (named.isPresent()) {
        locations.addAll(named.get());
        understood.add(
            DeleteMessageBatchRequestEntry.builder()
                .id(Integer.toString(understood.size()))
                .receiptHandle(message.receiptHandle())
                .build());
      }
    }
    if (!understood.isEmpty()) {
      sqs.deleteMessageBatch(delete -> delete.queueUrl(url).entries(understood));
    }
    return locations;
  }

  @Override
  public void close() {
    sqs.close();
  }
}
