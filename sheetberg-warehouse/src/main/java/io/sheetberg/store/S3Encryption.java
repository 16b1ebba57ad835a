package io.sheetberg.store;

import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.aws.s3.S3FileIOProperties;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/**
 * A catalog's {@code s3.sse.*} properties, applied to the archive and the journal as Iceberg
 * applies them to the tables.
 */
record S3Encryption(String type, @Nullable String key, @Nullable String md5) {
  private static final String AES256 = ServerSideEncryption.AES256.toString();

  static S3Encryption of(Map<String, String> properties) {
    S3FileIOProperties s3 = new S3FileIOProperties(properties);
    return new S3Encryption(s3.sseType().toLowerCase(Locale.ROOT), s3.sseKey(), s3.sseMd5());
  }

  PutObjectRequest.Builder apply(PutObjectRequest.Builder put) {
    return switch (type) {
      case S3FileIOProperties.SSE_TYPE_S3 -> put.serverSideEncryption(AES256);
      case S3FileIOProperties.SSE_TYPE_KMS ->
          put.serverSideEncryption(ServerSideEncryption.AWS_KMS).ssekmsKeyId(key);
      case S3FileIOProperties.DSSE_TYPE_KMS ->
          put.serverSideEncryption(ServerSideEncryption.AWS_KMS_DSSE).ssekmsKeyId(key);
      case S3FileIOProperties.SSE_TYPE_CUSTOM ->
          put.sseCustomerAlgorithm(AES256).sseCustomerKey(key).sseCustomerKeyMD5(md5);
      default -> put;
    };
  }

  GetObjectRequest.Builder apply(GetObjectRequest.Builder get) {
    return hasCustomerKey()
        ? get.sseCustomerAlgorithm(AES256).sseCustomerKey(key).sseCustomerKeyMD5(md5)
        : get;
  }

  HeadObjectRequest.Builder apply(HeadObjectRequest.Builder head) {
    return hasCustomerKey()
        ? head.sseCustomerAlgorithm(AES256).sseCustomerKey(key).sseCustomerKeyMD5(md5)
        : head;
  }

  /**
   * Reads an object. S3 refuses a customer's key for one that was stored without it, as those from
   * before the setting were, so such a read is made again with no key.
   */
  <T> T read(Function<S3Encryption, T> request) {
    try {
      return request.apply(this);
    } catch (S3Exception e) {
      if (hasCustomerKey() && e.statusCode() == HttpStatusCode.BAD_REQUEST) {
        return request.apply(of(Map.of()));
      }
      throw e;
    }
  }

  private boolean hasCustomerKey() {
    return type.equals(S3FileIOProperties.SSE_TYPE_CUSTOM);
  }
}
