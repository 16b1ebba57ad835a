package io.sheetberg.aws;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.aws.AwsClientProperties;
import org.apache.iceberg.aws.s3.S3FileIOProperties;
import org.apache.iceberg.util.PropertyUtil;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.DelegatingS3Client;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Makes every AWS client, so that all share their connections, back off when throttled and name the
 * action that failed. Region, credentials and endpoint come from the SDK's usual settings.
 */
public final class Clients {
  /** Up to eight workers in a process fetch 16 files at a time each, beside six commits. */
  private static final int CONNECTIONS = 256;

  /** With the SDK's back-off, these outlast about half a minute of throttling. */
  private static final int ATTEMPTS = 8;

  private static final Pattern REGION =
      Pattern.compile("(?:arn:[^:]+:[^:]+:|https://sqs\\.)([a-z0-9-]+)");

  /** It is never closed, so it starts no thread that would outlive a job on a cluster. */
  private static final SdkHttpClient HTTP =
      Apache5HttpClient.builder()
          .maxConnections(CONNECTIONS)
          .socketTimeout(Duration.ofMinutes(1))
          .expectContinueEnabled(false)
          .useIdleConnectionReaper(false)
          .build();

  /** Iceberg's Glue catalog asks for an S3 client whenever it loads a table. */
  private static final LoadingCache<Map<String, String>, S3Client> S3 =
      CacheBuilder.newBuilder().maximumSize(32).build(CacheLoader.from(Clients::newS3));

  private Clients() {}

  /**
   * A shared client, for buckets in any region. Closing it does nothing.
   *
   * @param properties Iceberg's, which may name an endpoint, a region and credentials
   */
  public static S3Client s3(Map<String, String> properties) {
    return S3.getUnchecked(Map.copyOf(properties));
  }

  /** A client for the region that an ARN or a queue's URL names, or else for the default one. */
  static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C near(
      String resource, B builder) {
    Matcher region = REGION.matcher(resource);
    return build(region.lookingAt() ? builder.region(Region.of(region.group(1))) : builder);
  }

  static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C build(B builder) {
    return builder
        .httpClient(HTTP)
        .overrideConfiguration(
            builder.overrideConfiguration().toBuilder()
                .addExecutionInterceptor(new NamedFailures())
                .retryStrategy(
                    AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(ATTEMPTS)
                        .circuitBreakerEnabled(false)
                        .build())
                .build())
        .build();
  }

  private static S3Client newS3(Map<String, String> properties) {
    S3FileIOProperties s3 = new S3FileIOProperties(properties);
    AwsClientProperties client = new AwsClientProperties(properties);
    // A server other than S3 itself seldom has a host name for each bucket.
    boolean isElsewhere =
        s3.endpoint() != null
            || System.getenv("AWS_ENDPOINT_URL") != null
            || System.getenv("AWS_ENDPOINT_URL_S3") != null;
    S3Client shared =
        build(
            S3Client.builder()
                .applyMutation(client::applyClientRegionConfiguration)
                .applyMutation(s3::applyEndpointConfigurations)
                .applyMutation(s3::applySignerConfiguration)
                .applyMutation(builder -> s3.applyCredentialConfigurations(client, builder))
                .forcePathStyle(
                    PropertyUtil.propertyAsBoolean(
                        properties, S3FileIOProperties.PATH_STYLE_ACCESS, isElsewhere))
                .crossRegionAccessEnabled(true));
    return new DelegatingS3Client(shared) {
      @Override
      public void close() {}
    };
  }
}
