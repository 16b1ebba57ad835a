package io.sheetberg.coordinator.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.load.Bundle;
import io.sheetberg.testing.SiteTest;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;

/** Workers that read at the same time, each with its own forecast of a table's columns. */
class PendingSchemasTest extends SiteTest {
  @Test
  void whenTwoWorkersInferDifferentTypesTheFirstFileInOrderFixesIt() {
    site.deliver("s_2025-01.csv", items("a,1"));
    site.drop("s_2025-02.csv", "Item,Amount,Size\nb,2,large\n");
    site.drop("s_2025-03.csv", "Item,Amount,Size\nc,3,12\n");
    Bundle later = site.read("s_2025-03.csv");
    Bundle earlier = site.read("s_2025-02.csv");

    site.commit(earlier, later);

    assertThat(site.rows("s", "item", "size")).containsExactly("a|null", "b|large", "c|12");
    assertThat(site.rows("ingest_events", "kind", "source_file"))
        .containsExactly("column_added|s_2025-02.csv");
  }

  @Test
  void valuesStayInTheirColumnsWhenTwoWorkersForecastTheSameId() {
    site.deliver("s_2025-01.csv", items("a,1"));
    site.drop("s_2025-02.csv", "Item,Amount,Tax\nb,2,20\n");
    site.drop("s_2025-03.csv", "Item,Fee,Amount\nc,30,3\n");

    site.commit(site.read("s_2025-02.csv"), site.read("s_2025-03.csv"));

    assertThat(site.rows("s", "item", "amount", "tax", "fee"))
        .containsExactly("a|1.0|null|null", "b|2.0|20.0|null", "c|3.0|null|30.0");
    assertThat(site.table("s").schema().columns())
        .extracting(NestedField::name)
        .containsExactly(
            "item",
            "amount",
            "tax",
            "fee",
            "source_file",
            "source_sheet",
            "source_row",
            "source_period");
    assertThat(site.rows("ingest_events", "kind", "column_name"))
        .containsExactly("column_added|fee", "column_added|tax", "column_missing|tax");
  }

  @Test
  void aTableThatTheWarehouseDidNotMakeIsNeverChanged() {
    site.deliver("s_2025-01.csv", items("a,1"));
    site.table("s").updateProperties().remove("sheetberg.warehouse").commit();

    site.deliver("s_2025-02.csv", items("b,2"));

    assertThat(site.rows("s", "item")).containsExactly("a");
    assertThat(site.rows("ingest_files", "status", "reason"))
        .anyMatch(row -> row.startsWith("held|The database has a table s "));
  }

  @Test
  void aDecimalWidensInPlace() {
    site.configure("tables: {s: {files: '*', columns: {amount: {type: 'decimal(4,2)'}}}}");
    site.deliver("s_2025-01.csv", items("a,1.25"));
    site.configure("tables: {s: {files: '*', columns: {amount: {type: 'decimal(24,2)'}}}}");

    site.deliver("s_2025-02.csv", items("b,1000000.5"));

    assertThat(site.rows("s", "amount")).containsExactly("1.25", "1000000.50");
    assertThat(site.run("sql", "--format", "csv", "select sum(amount) total from s").out())
        .isEqualTo("total\n1000001.75\n");
  }
}
