package io.sheetberg.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.aws.Proxy.Fault;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoreSuite;
import io.sheetberg.store.StoredFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.StorageClass;

class S3StoreIT extends StoreSuite {
  private final Moto aws = Moto.get();
  private final String bucket = "store-" + UUID.randomUUID();

  @Override
  protected String newLocation() {
    aws.proxy.reset();
    aws.makeBuckets(bucket);
    return "s3://" + bucket + "/my prefix";
  }

  @Test
  void aListingHasEveryPage() {
    IntStream.range(0, 1_001).parallel().forEach(file -> aws.put(location + "/" + file, ""));
    assertThat(store.list("")).hasSize(1_001).allMatch(file -> file.touchedAt() == 0);
    assertThat(aws.proxy.calls()).hasSize(2);
  }

  @Test
  void aFolderMarkerIsNoFileAndAWholeBucketIsAStore() {
    aws.put(location + "/", "");
    aws.put(location + "/2025/", "");
    aws.put(location + "/2025/café.csv", "");
    assertThat(store.list("")).extracting(StoredFile::key).containsExactly("2025/café.csv");
    assertThat(store.find("2025/")).isEmpty();
    assertThat(Store.at("s3://" + bucket).list(""))
        .extracting(StoredFile::key)
        .containsExactly("my prefix/2025/café.csv");
  }

  @Test
  void aCreatorWhoseAnswerIsLostLearnsWhetherItWon() {
    aws.proxy.spoil("s3:PutObject", "", Fault.LOSE_ANSWER, 1);
    assertThat(store.create("key", "same".getBytes(UTF_8))).isTrue();
    aws.proxy.spoil("s3:PutObject", "", Fault.LOSE_ANSWER, 1);
    assertThat(store.create("key", "same".getBytes(UTF_8))).isFalse();
  }

  @Test
  void aConflictWithAWriterThatFailedIsNoDefeat() {
    aws.proxy.spoil("s3:PutObject", "", Fault.CONFLICT, 2);
    assertThat(store.create("key", "mine".getBytes(UTF_8))).isTrue();
    assertThat(read("key")).isEqualTo("mine");
  }

  @Test
  void anArchivedObjectIsThatFilesOwnFailure() {
    aws.s3.putObject(
        put -> put.bucket(bucket).key("my prefix/old.csv").storageClass(StorageClass.GLACIER),
        RequestBody.fromString("a,b"));
    StoredFile file = store.list("").get(0);
    assertThatThrownBy(() -> store.download(file, scratch.resolve("target")))
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContaining("Glacier");
  }

  @Test
  void aRefusalNamesTheActionAndIsNeverAnEmptyAnswer() {
    write("a.csv", "a");
    StoredFile file = store.find("a.csv").orElseThrow();
    aws.proxy.spoil("s3:GetObject", "", Fault.DENY, 3);
    String refusal = "AWS refused s3:GetObject on " + bucket + "/my prefix/a.csv";
    assertThat(store.find("a.csv")).as("by a listing").contains(file);
    assertThatThrownBy(() -> store.read("a.csv")).hasMessageContaining(refusal);
    assertThatThrownBy(() -> store.download(file, scratch.resolve("target")))
        .as("one object's refusal fails only that file")
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContaining(refusal);
    aws.proxy.spoil("s3:ListBucket", "", Fault.DENY, 1);
    assertThatThrownBy(() -> store.list("")).hasMessageContaining("AWS refused s3:ListBucket");
  }

  @Test
  void aMissingBucketIsNoEmptyOne() {
    Store missing = Store.at("s3://no-such-bucket");
    assertThatThrownBy(() -> missing.list("")).hasMessageContaining("bucket does not exist");
    assertThatThrownBy(() -> missing.read("a")).hasMessageContaining("bucket does not exist");
  }
}
