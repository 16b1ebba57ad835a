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

  private final Backlog backlog = new Backlog(WORKERS);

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
  void afterOneCrashFilesAreStillBundledAndRunSideBySide() {
    add(file("a", 1, 1), file("b", 1, 1), file("c", 1, 1), file("d", 1, 1));
    freeAll();

    assertThat(assigned()).containsExactly("0: a b", "1: c d");
  }

  @Test
  void aSuspectHasItsProcessToItselfWhileTheOthersGoOn() {
    add(file("suspect", 1, 2), small("a"), large("big"), large("bigger"));
    freeAll();

    assertThat(assigned()).containsExactly("0: suspect", "1: a", "1: big");
    free(0, Lane.SMALL);
    assertThat(assigned()).containsExactly("0: bigger");
  }

  @Test
  void aProcessIsDrainedForASuspect() {
    add(large("one"), large("two"), large("three"));
    freeAll();
    assertThat(assigned()).containsExactly("0: one", "1: two");
    add(file("suspect", 1, 2));
    assertThat(assigned()).isEmpty();

    free(1, Lane.LARGE);

    assertThat(assigned()).containsExactly("1: suspect");
  }

  @Test
  void resultsThatWaitBehindASlowOneAreBoundedAndOrdersStillRun() {
    for (int file = 0; file < 1_000; file++) {
      add(small("file " + file));
    }
    freeAll();
    int out = assigned().size();
    for (int turn = 0; turn < 1_000; turn++) {
      free(1, Lane.SMALL);
      out += assigned().size();
    }
    assertThat(out).isEqualTo(Backlog.UNCOMMITTED + 2 * WORKERS);

    backlog.add(new WorkOrder(0, "", null, null, 0));
    assertThat(assigned()).containsExactly("0: ");
    backlog.committed(Lane.SMALL);
    assertThat(assigned()).containsExactly("1: file " + out);
  }

  private void free(int subtask, Lane lane) {
    backlog.free("process " + subtask, subtask, lane);
  }

  private static FileTask large(String path) {
    return file(path, Bundling.MOST_BYTES + 1, 0);
  }

  private void add(FileTask... due) {
    backlog.add(new Discovery.Round("", List.of(due), Set.of(), 0, List.of(), WaitingFiles.NONE));
  }

  private void freeAll() {
    for (int subtask = 0; subtask < WORKERS; subtask++) {
      for (Lane lane : Lane.values()) {
        free(subtask, lane);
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
