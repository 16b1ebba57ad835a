package io.sheetberg.job.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.job.discovery.Discovery;
import io.sheetberg.job.discovery.WaitingFiles;
import io.sheetberg.job.source.Ticket.Lane;
import io.sheetberg.load.Bundling;
import io.sheetberg.load.FileTask;
import io.sheetberg.store.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BacklogTest {
  private static final int WORKERS = 2;

  private final Backlog backlog = new Backlog();

  @Test
  void smallFilesAreSharedOutInOrderAndALargeOneGoesAlone() {
    add(small("a"), file("big", Bundling.MOST_BYTES + 1, 0), small("b"), small("c"));
    freeAll();

    assertThat(assigned()).containsExactlyInAnyOrder("0: a b", "1: c", "0: big");
    assertThat(backlog.isDone()).isFalse();
    freeAll();
    assertThat(backlog.isDone()).isTrue();
  }

  @Test
  void aFileThatMayHaveCrashedAWorkerRunsAlone() {
    add(small("a"), file("suspect", 1, 1), small("b"));
    freeAll();

    assertThat(assigned()).containsExactly("0: a");
    backlog.free(0, Lane.SMALL);
    assertThat(assigned()).containsExactly("1: suspect");
    backlog.free(1, Lane.SMALL);
    assertThat(assigned()).containsExactly("0: b");
  }

  private void add(FileTask... due) {
    backlog.add(
        new Discovery.Round("", List.of(due), Set.of(), 0, List.of(), WaitingFiles.NONE), WORKERS);
  }

  private void freeAll() {
    for (int subtask = 0; subtask < WORKERS; subtask++) {
      for (Lane lane : Lane.values()) {
        backlog.free(subtask, lane);
      }
    }
  }

  private List<String> assigned() {
    List<String> assigned = new ArrayList<>();
    backlog.assign(
        (assignment, subtask) ->
            assigned.add(
                subtask
                    + ": "
                    + String.join(" ", assignment.tasks().stream().map(FileTask::path).toList())));
    return assigned;
  }

  private static FileTask small(String path) {
    return file(path, 1, 0);
  }

  private static FileTask file(String path, long size, int crashes) {
    return new FileTask("area", new StoredFile(path, size, 0, 0, ""), path, false, 0, "", crashes);
  }
}
