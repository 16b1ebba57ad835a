package io.sheetberg.lake.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.catalog.WarehouseSpec;
import io.sheetberg.testing.SiteTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.TableLoader;
import org.apache.iceberg.flink.source.IcebergSource;
import org.apache.iceberg.flink.source.StreamingStartingStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What Flink's own streaming read of an Iceberg table sees. */
@Timeout(120)
class StreamingReadTest extends SiteTest {
  /** Hands Flink a table of a warehouse that is open in this process. */
  private static final class Loading implements TableLoader {
    private static final long serialVersionUID = 1L;
    private static final Map<WarehouseSpec, Warehouse> OPEN = new ConcurrentHashMap<>();

    private final WarehouseSpec spec;
    private final String name;

    Loading(WarehouseSpec spec, String name) {
      this.spec = spec;
      this.name = name;
    }

    @Override
    public void open() {}

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public Table loadTable() {
      return OPEN.get(spec).table(name).orElseThrow();
    }

    @Override
    public TableLoader clone() {
      return this;
    }

    @Override
    public void close() {}
  }

  @Test
  void newFilesThatShareACommitAndADataFileWithACorrectionAreAllSeen() throws Exception {
    site.deliver("s_2025-01.csv", items("first,1"));
    site.drop("s_2025-01.csv", items("corrected,10"));
    site.drop("s_2025-02.csv", items("second,2"));
    site.drop("s_2025-03.csv", items("third,3"));
    site.load("s_2025-01.csv", "s_2025-02.csv", "s_2025-03.csv");
    site.deliver("s_2025-04.csv", items("last,4"));

    assertThat(streamed("s", 4)).containsExactlyInAnyOrder("first", "second", "third", "last");
    assertThat(streamed("ingest_files", 5))
        .as("a correction is a second row for its path")
        .filteredOn("s_2025-01.csv"::equals)
        .hasSize(2);
    assertThat(site.rows("s", "item")).containsExactly("corrected", "last", "second", "third");
  }

  /** The first column of the first rows that the stream gives. */
  private List<String> streamed(String table, int rows) throws Exception {
    Loading.OPEN.put(site.warehouse().spec(), site.warehouse());
    Configuration options = new Configuration();
    options.set(RestOptions.BIND_ADDRESS, "127.0.0.1");
    options.set(JobManagerOptions.BIND_HOST, "127.0.0.1");
    options.set(TaskManagerOptions.BIND_HOST, "127.0.0.1");
    options.set(TaskManagerOptions.HOST, "127.0.0.1");
    options.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    StreamExecutionEnvironment flink =
        StreamExecutionEnvironment.createLocalEnvironment(1, options);
    return IcebergSource.forRowData()
        .tableLoader(new Loading(site.warehouse().spec(), table))
        .streaming(true)
        .streamingStartingStrategy(StreamingStartingStrategy.INCREMENTAL_FROM_EARLIEST_SNAPSHOT)
        .monitorInterval(Duration.ofMillis(100))
        .buildStream(flink)
        .map(row -> row.getString(0).toString())
        .returns(String.class)
        .executeAndCollect(rows);
  }
}
