package io.sheetberg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @Test
  void onlyTheFoldersOfProcessesThatHaveEndedAreCleared(@TempDir Path temporary)
      throws IOException {
    Path own = Files.createDirectory(temporary.resolve("sheetberg-own"));
    Path running = Files.createDirectory(temporary.resolve("sheetberg-running"));
    Path killed = Files.createDirectory(temporary.resolve("sheetberg-killed"));
    Path unrelated = Files.createDirectory(temporary.resolve("sheetberg-notes"));
    Files.writeString(killed.resolve("copy.tmp"), "rows");
    Scratch.claim(killed).close();

    try (FileChannel lock = Scratch.claim(running)) {
      Scratch.clearAbandonedBeside(own);

      assertThat(lock.isOpen()).isTrue();
    }

    assertThat(killed).doesNotExist();
    assertThat(List.of(own, running, unrelated)).allMatch(Files::exists);
  }
}
