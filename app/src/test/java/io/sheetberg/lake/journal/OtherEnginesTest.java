package io.sheetberg.lake.journal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.testing.Faults.Point;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.Parquet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What Athena's OPTIMIZE, DELETE and ALTER TABLE do to a table, done here with Iceberg's own API.
 */
class OtherEnginesTest extends SiteTest {
  @BeforeEach
  void loadTwoMonths() {
    site.deliver("s_2025-01.csv", items("a,1", "b,2"));
    site.deliver("s_2025-02.csv", items("c,3", "d,4"));
  }

  @Test
  void aCorrectionFindsItsRowsAfterACompactionThatOvertakesIt() {
    once(Point.BEFORE_COMMIT, "s", this::compact);

    site.deliver("s_2025-01.csv", items("a,10"));

    assertThat(site.rows("s", "item", "amount")).containsExactly("a|10.0", "c|3.0", "d|4.0");
  }

  @Test
  void aRowThatWasDeletedStaysDeletedWhenItsNeighbourIsCorrected() throws IOException {
    DataFile merged = compact();
    Table table = site.table("s");
    PositionDeleteWriter<Record> deletes =
        Parquet.writeDeletes(newFile(table)).withSpec(table.spec()).buildPositionWriter();
    try (deletes) {
      deletes.write(PositionDelete.<Record>create().set(merged.location(), 3));
    }
    table.newRowDelta().addDeletes(deletes.toDeleteFile()).commit();
    assertThat(site.run("sql", "--format", "csv", "select sum(amount) total from s").out())
        .isEqualTo("total\n6\n");

    site.deliver("s_2025-01.csv", items("a,10"));

    assertThat(site.rows("s", "item", "amount")).containsExactly("a|10.0", "c|3.0");
  }

  @Test
  void sqlFollowsARenamedColumn() {
    site.table("s").updateSchema().renameColumn("amount", "net").commit();

    assertThat(site.run("sql", "--format", "csv", "select sum(net) total from s").out())
        .isEqualTo("total\n10\n");
  }

  /** Merges all rows into one file, by item. */
  private DataFile compact() {
    Table table = site.table("s");
    try (CloseableIterable<Record> records = IcebergGenerics.read(table).build()) {
      DataWriter<Record> writer =
          Parquet.writeData(newFile(table))
              .forTable(table)
              .createWriterFunc(GenericParquetWriter::create)
              .build();
      try (writer) {
        Streams.stream(records)
            .sorted(Comparator.comparing(record -> (String) record.getField("item")))
            .forEach(writer::write);
      }
      RewriteFiles rewrite = table.newRewrite().addFile(writer.toDataFile());
      TableRows.plan(table, Expressions.alwaysTrue())
          .forEach(task -> rewrite.deleteFile(task.file()));
      rewrite.commit();
      return writer.toDataFile();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static OutputFile newFile(Table table) {
    return table.io().newOutputFile(table.location() + "/data/" + UUID.randomUUID() + ".parquet");
  }
}
