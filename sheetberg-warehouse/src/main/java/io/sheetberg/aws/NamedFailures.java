package io.sheetberg.aws;

import com.google.common.base.Strings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.awscore.AwsExecutionAttribute;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.HttpStatusCode;

/**
 * Puts the IAM action and the resource into each refusal, which S3 often gives as a bare 403. The
 * exception keeps its type, since Iceberg tells from that whether a commit can have landed.
 */
final class NamedFailures implements ExecutionInterceptor {
  /** The operations that IAM knows under another name. */
  private static final Map<String, String> ACTIONS =
      Map.of(
          "HeadObject", "GetObject",
          "HeadBucket", "ListBucket",
          "ListObjectsV2", "ListBucket",
          "CreateMultipartUpload", "PutObject",
          "UploadPart", "PutObject",
          "CompleteMultipartUpload", "PutObject",
          "DeleteObjects", "DeleteObject",
          "DeleteMessageBatch", "DeleteMessage");

  /** Glue's answers to a table that it will not take. */
  private static final Set<String> REJECTIONS =
      Set.of(
          "InvalidInputException", "ValidationException", "ResourceNumberLimitExceededException");

  private static final List<String> RESOURCE_FIELDS =
      List.of(
          "Bucket", "Key", "Prefix", "DatabaseName", "Name", "QueueUrl", "TopicArn", "SecretId");

  @Override
  public Throwable modifyException(Context.FailedExecution call, ExecutionAttributes attributes) {
    if (!(call.exception() instanceof AwsServiceException refusal)
        || refusal.awsErrorDetails() == null) {
      return call.exception();
    }
    String operation = attributes.getAttribute(AwsExecutionAttribute.OPERATION_NAME);
    String resource =
        RESOURCE_FIELDS.stream()
            .flatMap(field -> call.request().getValueForField(field, String.class).stream())
            .collect(Collectors.joining("/"));
    String message =
        "AWS refused %s:%s%s: %s"
            .formatted(
                attributes.getAttribute(AwsExecutionAttribute.ENDPOINT_PREFIX),
                ACTIONS.getOrDefault(operation, operation),
                resource.isEmpty() ? "" : " on " + resource,
                Objects.requireNonNullElse(refusal.awsErrorDetails().errorMessage(), ""));
    AwsServiceException named =
        refusal.toBuilder()
            .message(message)
            .awsErrorDetails(refusal.awsErrorDetails().toBuilder().errorMessage(message).build())
            .build();
    if (refusal.statusCode() == HttpStatusCode.FORBIDDEN
        || "AccessDeniedException".equals(refusal.awsErrorDetails().errorCode())) {
      named.addSuppressed(new AccessDenied());
    }
    if (REJECTIONS.contains(Strings.nullToEmpty(refusal.awsErrorDetails().errorCode()))) {
      named.addSuppressed(new RejectedRequest());
    }
    return named;
  }
}
