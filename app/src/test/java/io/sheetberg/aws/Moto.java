package io.sheetberg.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.sheetberg.support.Json;
import io.sheetberg.testing.CommandResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * AWS on loopback, one for all tests. The product reaches it through the {@link Proxy}, and the
 * tests' own clients directly.
 */
final class Moto {
  static final String ACCOUNT = "123456789012";
  static final String REGION = "us-east-1";
  private static final Supplier<Moto> SHARED = Suppliers.memoize(Moto::new);

  final URI endpoint;
  final Proxy proxy;
  final S3Client s3;
  final SqsClient sqs;

  /** An SNS topic, and a queue that receives what it is sent. */
  record Mailbox(String topic, String queue) {}

  private Moto() {
    int port = Processes.freePort();
    endpoint = URI.create("http://127.0.0.1:" + port);
    new Processes(Map.of("PYTHONPATH", Processes.TOOLS.resolve("python").toString()))
        .start(
            "moto",
            Processes.TOOLS,
            List.of("python3", "-m", "moto.server", "-H", "127.0.0.1", "-p", "" + port));
    try {
      proxy = new Proxy(endpoint);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    System.setProperty("aws.endpointUrl", proxy.endpoint().toString());
    System.setProperty("aws.region", REGION);
    System.setProperty("aws.accessKeyId", "engineer");
    System.setProperty("aws.secretAccessKey", "dummy");
    s3 = client(S3Client.builder(), endpoint);
    sqs = client(SqsClient.builder(), endpoint);
    Processes.awaitPort(port);
  }

  /** Starts moto if need be, and points the product in this process at it. */
  static Moto get() {
    return SHARED.get();
  }

  /** The environment of another process that is to reach AWS at an endpoint. */
  static Map<String, String> environment(URI endpoint, String accessKey) {
    return Map.of(
        "AWS_ENDPOINT_URL",
        endpoint.toString(),
        "AWS_REGION",
        REGION,
        "AWS_ACCESS_KEY_ID",
        accessKey,
        "AWS_SECRET_ACCESS_KEY",
        "dummy",
        "AWS_EC2_METADATA_DISABLED",
        "true");
  }

  static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(
      B builder, URI endpoint) {
    return Clients.build(
        builder
            .endpointOverride(endpoint)
            .region(Region.of(REGION))
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "dummy"))));
  }

  /** Runs a command of the command line in this process. */
  CommandResult sheetberg(String... arguments) {
    return CommandResult.of(arguments);
  }

  /** The rows of a query as lines of CSV, without the header; none if it fails. */
  List<String> rows(String config, String query) {
    return sheetberg("sql", "--format", "csv", "--config", config, query)
        .out()
        .lines()
        .skip(1)
        .toList();
  }

  void makeBuckets(String... names) {
    List.of(names).forEach(name -> s3.createBucket(create -> create.bucket(name)));
  }

  void put(String location, String content) {
    put(location, content.getBytes(UTF_8));
  }

  void put(String location, byte[] content) {
    int slash = location.indexOf('/', "s3://".length());
    s3.putObject(
        put -> put.bucket(location.substring(5, slash)).key(location.substring(slash + 1)),
        RequestBody.fromBytes(content));
  }

  String makeQueue(String name) {
    return sqs.createQueue(create -> create.queueName(name)).queueUrl();
  }

  static String queueArn(String name) {
    return "arn:aws:sqs:%s:%s:%s".formatted(REGION, ACCOUNT, name);
  }

  Mailbox makeMailbox(String name) {
    String queue = makeQueue(name);
    try (SnsClient sns = client(SnsClient.builder(), endpoint)) {
      String topic = sns.createTopic(create -> create.name(name)).topicArn();
      sns.subscribe(add -> add.topicArn(topic).protocol("sqs").endpoint(queueArn(name)));
      return new Mailbox(topic, queue);
    }
  }

  /** Each message that has come, as its subject and its text. */
  List<String> read(Mailbox mailbox) {
    return sqs
        .receiveMessage(
            all -> all.queueUrl(mailbox.queue()).maxNumberOfMessages(10).visibilityTimeout(0))
        .messages()
        .stream()
        .map(message -> Json.read(message.body().getBytes(UTF_8), JsonNode.class))
        .map(mail -> mail.path("Subject").asText() + "\n" + mail.path("Message").asText())
        .toList();
  }
}
