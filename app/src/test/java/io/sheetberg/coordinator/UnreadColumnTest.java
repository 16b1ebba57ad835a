package io.sheetberg.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.samples.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnreadColumnTest {
  @Test
  void aTableGainsItWithItsFirstUnreadCellAndKeepsTheAmount(@TempDir Path folder)
      throws IOException {
    Session session = new Session(folder);
    Path landing = Files.createDirectory(folder.resolve("landing"));
    String header = "Site,Inspected,Amount\n";

    Files.writeString(landing.resolve("sites 2025-01.csv"), header + "Ely,2024-05-01,10\n");
    session.output("ingest", landing);
    assertThat(session.output("sql", "from sites")).doesNotContain("source_unread");

    Files.writeString(
        landing.resolve("sites 2025-02.csv"), header + "York,2024-06-01,20\nHull,New site,45\n");
    assertThat(session.output("ingest", landing)).contains("cannot be read as inspected, in B3");
    assertThat(
            session.rows(
                "select sum(amount), count(inspected), max(source_unread['inspected']) from sites"))
        .containsExactly("75,2,New site");

    session.output("report", "--out", folder.resolve("report"));
    assertThat(folder.resolve("report/lists/sites 2025-02.csv.xlsx")).exists();
  }
}
