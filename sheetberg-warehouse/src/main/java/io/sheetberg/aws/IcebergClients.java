package io.sheetberg.aws;

import java.util.Map;
import org.apache.iceberg.aws.AwsClientFactory;
import org.apache.iceberg.aws.AwsClientProperties;
import org.apache.iceberg.aws.AwsProperties;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.kms.KmsClient;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3Client;

/** Gives Iceberg's Glue catalog and S3FileIO their {@link Clients}. Iceberg loads it by name. */
public final class IcebergClients implements AwsClientFactory {
  private static final long serialVersionUID = 1L;

  private Map<String, String> properties = Map.of();

  @Override
  public void initialize(Map<String, String> given) {
    properties = Map.copyOf(given);
  }

  @Override
  public S3Client s3() {
    return Clients.s3(properties);
  }

  @Override
  public GlueClient glue() {
    AwsClientProperties client = new AwsClientProperties(properties);
    return Clients.build(
        GlueClient.builder()
            .applyMutation(client::applyClientRegionConfiguration)
            .applyMutation(client::applyClientCredentialConfigurations)
            .applyMutation(new AwsProperties(properties)::applyGlueEndpointConfigurations));
  }

  @Override
  public S3AsyncClient s3Async() {
    throw unsupported("S3's analytics accelerator");
  }

  @Override
  public KmsClient kms() {
    throw unsupported("Iceberg's own encryption");
  }

  @Override
  public DynamoDbClient dynamo() {
    throw unsupported("DynamoDB");
  }

  private static UnsupportedOperationException unsupported(String feature) {
    return new UnsupportedOperationException(
        "The catalog's properties ask for " + feature + ", which Sheetberg does not support.");
  }
}
