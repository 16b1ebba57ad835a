package io.sheetberg.store;

import io.sheetberg.aws.Clients;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.InvalidObjectStateException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A prefix of an S3 bucket. */
final class S3Store implements Store {
  private static final int CONFLICT = 409;
  private static final int PRECONDITION_FAILED = 412;
  private static final int MOST_RACES = 20;
  private static final String WRITER = "sheetberg-writer";

  private final S3Client s3;
  private final S3Encryption encryption;
  private final String bucket;
  private final String prefix;

  S3Store(String location, Map<String, String> properties) {
    String path = location.substring("s3://".length()) + "/";
    this.s3 = Clients.s3(properties);
    this.encryption = S3Encryption.of(properties);
    this.bucket = path.substring(0, path.indexOf('/'));
    this.prefix = path.substring(bucket.length() + 1);
  }

  @Override
  public void list(String folder, Predicate<String> wanted, Consumer<StoredFile> files) {
    // Encoded, since a key may hold characters that XML cannot. The SDK decodes them.
    for (S3Object object :
        s3.listObjectsV2Paginator(
                list -> list.bucket(bucket).prefix(prefix + folder).encodingType(EncodingType.URL))
            .contents()) {
      if (!object.key().endsWith("/")) {
        String key = object.key().substring(prefix.length());
        files.accept(describe(key, object.size(), object.lastModified(), object.eTag()));
      }
    }
  }

  @Override
  public Optional<StoredFile> find(String key) {
    if (key.isEmpty() || key.endsWith("/")) {
      return Optional.empty();
    }
    try {
      return head(key)
          .map(head -> describe(key, head.contentLength(), head.lastModified(), head.eTag()));
    } catch (S3Exception e) {
      if (!isAboutOneObject(e)) {
        throw e;
      }
      // A listing shows an object that may not be read.
      return list(key).stream().filter(file -> file.key().equals(key)).findFirst();
    }
  }

  @Override
  public boolean download(StoredFile file, Path target) {
    String entityTag = file.token().substring(file.token().indexOf('/') + 1);
    try {
      encryption.read(
          sse ->
              s3.getObject(
                  get -> sse.apply(get).bucket(bucket).key(prefix + file.key()).ifMatch(entityTag),
                  (response, content) -> copy(content, target)));
      return true;
    } catch (NoSuchKeyException e) {
      return false;
    } catch (InvalidObjectStateException e) {
      throw new UnreadableFileException(
          "The file is in an archive storage class such as Glacier. Upload it again, or restore it and copy it onto itself.",
          e);
    } catch (S3Exception e) {
      if (e.statusCode() == PRECONDITION_FAILED) {
        return false;
      }
      if (isAboutOneObject(e)) {
        throw new UnreadableFileException(
            e.awsErrorDetails().errorMessage()
                + ". Check the job's permissions, the bucket's policy and the object's KMS key.",
            e);
      }
      throw e;
    }
  }

  @Override
  public Optional<byte[]> read(String key) {
    try {
      return Optional.of(
          encryption
              .read(
                  sse ->
                      s3.getObjectAsBytes(get -> sse.apply(get).bucket(bucket).key(prefix + key)))
              .asByteArray());
    } catch (NoSuchKeyException e) {
      return Optional.empty();
    }
  }

  @Override
  public void write(String key, byte[] content) {
    s3.putObject(
        put -> encryption.apply(put).bucket(bucket).key(prefix + key),
        RequestBody.fromBytes(content));
  }

  @Override
  public void upload(String key, Path content) {
    s3.putObject(put -> encryption.apply(put).bucket(bucket).key(prefix + key), content);
  }

  /**
   * When the answer to a put is lost, the SDK sends it again, and S3 then refuses it for the very
   * object that it made. So each call signs its object, and looks whose it is that stands there.
   */
  @Override
  public boolean create(String key, byte[] content) {
    Map<String, String> signature = Map.of(WRITER, UUID.randomUUID().toString());
    for (int race = 1; ; race++) {
      try {
        s3.putObject(
            put ->
                encryption
                    .apply(put)
                    .bucket(bucket)
                    .key(prefix + key)
                    .ifNoneMatch("*")
                    .metadata(signature),
            RequestBody.fromBytes(content));
        return true;
      } catch (S3Exception e) {
        if ((e.statusCode() != PRECONDITION_FAILED && e.statusCode() != CONFLICT)
            || race == MOST_RACES) {
          throw e;
        }
      }
      Optional<HeadObjectResponse> winner = head(key);
      if (winner.isPresent()) {
        return winner.get().metadata().entrySet().containsAll(signature.entrySet());
      }
    }
  }

  @Override
  public void delete(String key) {
    s3.deleteObject(delete -> delete.bucket(bucket).key(prefix + key));
  }

  @Override
  public void close() {}

  /** A bucket's policy or a KMS key can refuse one object while all others can be read. */
  private static boolean isAboutOneObject(S3Exception refusal) {
    return refusal.awsErrorDetails() != null
        && (refusal.statusCode() == HttpStatusCode.FORBIDDEN
            || String.valueOf(refusal.awsErrorDetails().errorCode()).startsWith("KMS."));
  }

  private Optional<HeadObjectResponse> head(String key) {
    try {
      return Optional.of(
          encryption.read(
              sse -> s3.headObject(head -> sse.apply(head).bucket(bucket).key(prefix + key))));
    } catch (S3Exception e) {
      if (e.statusCode() == HttpStatusCode.NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /**
   * The time is in the token so that the same bytes, uploaded again, count as a new delivery. It is
   * in seconds, which is all that a HEAD gives.
   */
  private static StoredFile describe(String key, long size, Instant modified, String entityTag) {
    long seconds = modified.getEpochSecond();
    return new StoredFile(key, size, seconds * 1_000, 0, seconds + "/" + entityTag);
  }

  private static long copy(InputStream content, Path target) {
    try (OutputStream out = Files.newOutputStream(target)) {
      return content.transferTo(out);
    } catch (IOException e) {
      throw RetryableException.create("Cannot download to " + target + ": " + e, e);
    }
  }
}
