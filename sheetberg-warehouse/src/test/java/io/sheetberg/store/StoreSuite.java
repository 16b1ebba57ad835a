package io.sheetberg.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.support.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link Store} promises. */
public abstract class StoreSuite {
  @TempDir protected Path scratch;
  protected String location;
  protected Store store;

  /** A location with nothing in it. */
  protected abstract String newLocation();

  @BeforeEach
  void open() {
    location = newLocation();
    store = Store.at(location);
  }

  @AfterEach
  void close() {
    store.close();
  }

  protected void write(String key, String content) {
    store.write(key, content.getBytes(UTF_8));
  }

  protected String read(String key) {
    return new String(store.read(key).orElseThrow(), UTF_8);
  }

  @Test
  void whatIsNotThereIsAbsent() {
    assertThat(store.list("")).isEmpty();
    assertThat(store.list("none/")).isEmpty();
    assertThat(store.find("none")).isEmpty();
    assertThat(store.read("none")).isEmpty();
    store.delete("none");
  }

  @Test
  void aFileIsWrittenReplacedAndDeleted() throws IOException {
    write("a/b.csv", "first");
    store.upload("a/b.csv", Files.writeString(scratch.resolve("upload"), "second"));
    assertThat(read("a/b.csv")).isEqualTo("second");
    assertThat(store.find("a/b.csv").orElseThrow().size()).isEqualTo(6);
    assertThat(store.find("a")).isEmpty();
    store.delete("a/b.csv");
    assertThat(store.list("")).isEmpty();
  }

  @Test
  void aListingHasOnlyItsOwnFolder() {
    List.of("a/1", "a/deep/2", "ab/3", "4").forEach(key -> write(key, ""));
    Locations.write(location + "-sibling/5", new byte[0]);
    assertThat(store.list("a/"))
        .extracting(StoredFile::key)
        .containsExactlyInAnyOrder("a/1", "a/deep/2");
    assertThat(store.list("")).hasSize(4);
  }

  @Test
  void awkwardKeysAreListedFoundAndDownloadedAsWritten() throws IOException {
    List<String> keys = List.of("Q1 sales/a b.csv", "c+d.csv", "100%25.csv", "x&y=z#1?.csv");
    keys.forEach(key -> write(key, key));
    assertThat(store.list("")).extracting(StoredFile::key).hasSameElementsAs(keys);
    Path target = Files.writeString(scratch.resolve("target"), "longer than any of the keys");
    for (StoredFile file : store.list("")) {
      assertThat(store.find(file.key())).contains(file);
      assertThat(store.download(file, target)).isTrue();
      assertThat(target).hasContent(file.key());
    }
  }

  @Test
  void aDownloadTakesOnlyTheListedVersion() {
    write("a", "one");
    StoredFile listed = store.find("a").orElseThrow();
    write("a", "three");
    assertThat(store.find("a").orElseThrow().token()).isNotEqualTo(listed.token());
    assertThat(store.download(listed, scratch.resolve("target"))).isFalse();
    store.delete("a");
    assertThat(store.download(listed, scratch.resolve("target"))).isFalse();
  }

  @Test
  void oneOfSeveralCreatorsWinsEvenWithTheSameContent() {
    ExecutorService threads = Threads.pool("creator", 8);
    List<Boolean> answers =
        Threads.map(
            threads,
            IntStream.range(0, 8).boxed().toList(),
            creator -> store.create("key", "same".getBytes(UTF_8)));
    Threads.stop(threads);
    assertThat(answers).containsOnlyOnce(true);
    assertThat(store.create("key", "other".getBytes(UTF_8))).isFalse();
    assertThat(read("key")).isEqualTo("same");
    assertThat(store.list("")).hasSize(1);
  }
}
