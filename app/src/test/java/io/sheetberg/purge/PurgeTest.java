package io.sheetberg.purge;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.Site;
import io.sheetberg.testing.StoredBytes;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PurgeTest {
  private static final String PLANTED = "Zq7Planted";

  @TempDir Path root;
  private Site site;

  @BeforeEach
  void open() {
    site = new Site(root);
    site.configure(
        """
        tables:
          staff:
            files: "staff*"
            key: [id]
            mode: upsert
            history: true
            raw: true
            max_invalid: 50%
            columns: {id: string, name: string, pay: long}
        """);
  }

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void noFileOfTheWarehouseKeepsAValueOfAnyVersion() throws Exception {
    site.drop("staff 2025-01.csv", "ID,Name,Pay\nA,Ann,10\nB,Bo,20\n");
    site.drop("staff 2025-02.csv", "ID,Name,Pay\nA,%s,11\nC,Cy,30\n".formatted(PLANTED));
    site.load("staff 2025-01.csv", "staff 2025-02.csv");
    // A version that is held, with a reason that quotes the value, and one with an invalid row.
    site.deliver(
        "staff 2025-02.csv", "ID,Name,Pay\nA,Al,%1$s\nC,Cy,%1$s\nD,Di,5\n".formatted(PLANTED));
    site.deliver(
        "staff 2025-02.csv", "ID,Name,Pay\nA,%1$s,12\nC,Cy,%1$s\nD,Di,5\n".formatted(PLANTED));
    assertThat(site.run("retract", "staff 2025-02.csv").status()).isZero();
    assertThat(filesWithTheValue())
        .anyMatch(file -> file.contains("archive"))
        .anyMatch(file -> file.endsWith(".avro"))
        .anyMatch(file -> file.contains("ingest_events") && file.endsWith(".parquet"));

    site.deliver("fees.csv", "Item,Fee\nPen,1\nInk,5\n");
    site.deliver("fees.csv", "Item,Fee\nPen,2\nInk,5\n");
    CommandResult purge = site.run("retract", "--purge", "staff 2025-02.csv");
    assertThat(purge.status()).as(purge.err()).isZero();
    assertThat(purge.out()).contains("3 archived versions");
    assertThat(filesWithTheValue()).isEmpty();
    assertThat(site.table("fees").snapshots())
        .as("another feed's time travel")
        .hasSizeGreaterThan(1);
    assertThat(site.rows("staff", "name")).containsExactly("Ann", "Bo");
    assertThat(site.run("replay").status()).isZero();
    assertThat(site.rows("staff_history", "name", "valid_to"))
        .containsExactly("Ann|null", "Bo|null");
  }

  @Test
  void bytesThatAnotherPathNeedsStayUntilThatIsPurgedToo() throws Exception {
    String content = "Name,Pay\n%s,10\nBo,20\n".formatted(PLANTED);
    site.deliver("pay.csv", content);
    site.deliver("pay copy.csv", content);
    CommandResult first = site.run("retract", "--purge", "pay.csv");
    assertThat(first.status()).isOne();
    assertThat(first.out()).contains("pay copy.csv has the same bytes");
    assertThat(site.run("retract", "--purge", "pay copy.csv").status()).isZero();
    assertThat(filesWithTheValue()).isEmpty();
  }

  private List<String> filesWithTheValue() throws IOException, SQLException {
    return StoredBytes.filesWith(root, PLANTED);
  }
}
