package io.sheetberg.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.lake.catalog.FolderFileIO;
import io.sheetberg.settings.Settings;
import io.sheetberg.testing.Faults;
import io.sheetberg.testing.Site;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries through a file system that is not the warehouse's folder, as S3 is not. */
class RemoteScanTest {
  private static final AtomicLong FETCHED = new AtomicLong();
  private static final int ROWS = 6000;

  private static Settings local;
  private static Settings remote;

  @BeforeAll
  static void load(@TempDir Path folder) {
    Random random = new Random(19);
    try (Site site = new Site(folder)) {
      for (int month = 1; month <= 3; month++) {
        StringBuilder text = new StringBuilder("Item,Note,Day,Amount\n");
        for (int row = 0; row < ROWS; row++) {
          text.append(
              "item %s,n%s,2025-0%s-1%s,%s\n"
                  .formatted(
                      random.nextInt(9),
                      new BigInteger(600, random).toString(36),
                      month,
                      random.nextInt(9),
                      random.nextInt(99)));
        }
        site.deliver("sales 2025-0" + month + ".csv", text.toString());
      }
      site.configure(
          "views: {monthly: 'select source_period, sum(amount) a from sales group by 1'}\n");
      local = site.settings();
      remote =
          Settings.of(
              local.configLocation(),
              local
                  .configText()
                  .replace(Faults.HookedFiles.class.getName(), CountedFiles.class.getName()),
              null);
    }
  }

  @Test
  void fetchesOnlyTheFilesAndColumnsThatAQueryNeeds() {
    long all = fetched("select max(columns(*)) from sales");

    assertThat(fetched("select sum(amount) from sales")).isLessThan(all / 3);
    assertThat(fetched("from monthly")).isLessThan(all / 3);
    assertThat(fetched("select max(note) from sales where source_period = '2025-02'"))
        .isBetween(all / 4, all * 2 / 5);
    assertThat(fetched("select max(note) from sales where day >= '2025-03-01'"))
        .isBetween(all / 4, all * 2 / 5);
    assertThat(fetched("describe sales")).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select count(*) from sales",
        "select count(*), max(note) from sales where source_period in ('2025-01', '2025-03') and amount > 50",
        "select count(*) from sales where source_period = '2025-01' or item = 'item 3'",
        "select count(*) from sales where source_period <> '2025-01' and source_file like 'sales 2025-0%'",
        "select sum(a.amount - b.amount), max(b.note) from sales a join sales b using (source_row) where a.source_period = '2025-01' and b.source_period = '2025-03'",
        "with s as materialized (from sales) select (select count(*) from s where day < '2025-02-01'), (select max(note) from s)",
        "from sales order by note limit 2",
        "select max(s::varchar) from sales s",
        "select item from sales a where amount > (select avg(amount) + 49 from sales b where b.item = a.item) order by all limit 3",
        "from (pivot (select item, source_period, amount from sales) on source_period using sum(amount)) order by item",
        "select column_name, min from (summarize sales)",
        "select statistics[4].sum from ingest_sheets order by all",
      })
  void answersAsTheWholeFilesWould(String sql) {
    assertThat(rows(remote, sql)).isNotEmpty().isEqualTo(rows(local, sql));
  }

  private static long fetched(String sql) {
    FETCHED.set(0);
    rows(remote, sql);
    return FETCHED.get();
  }

  private static List<List<Object>> rows(Settings settings, String sql) {
    List<List<Object>> rows = new ArrayList<>();
    try (QueryResult result = Query.run(settings, sql)) {
      for (List<Object> row = result.next(); row != null; row = result.next()) {
        rows.add(row);
      }
    }
    return rows;
  }

  /** Reads a folder, and counts the bytes that are read of data files. */
  public static final class CountedFiles implements FileIO {
    private static final long serialVersionUID = 1L;

    private final FolderFileIO folder = new FolderFileIO();

    @Override
    public void initialize(Map<String, String> properties) {
      folder.initialize(properties);
    }

    @Override
    public InputFile newInputFile(String location) {
      InputFile file = folder.newInputFile(location);
      return location.endsWith(".parquet") ? new CountedFile(file) : file;
    }

    @Override
    public OutputFile newOutputFile(String location) {
      throw new UnsupportedOperationException("A query writes nothing");
    }

    @Override
    public void deleteFile(String location) {
      throw new UnsupportedOperationException("A query deletes nothing");
    }
  }

  private record CountedFile(InputFile file) implements InputFile {
    @Override
    public long getLength() {
      return file.getLength();
    }

    @Override
    public String location() {
      return file.location();
    }

    @Override
    public boolean exists() {
      return file.exists();
    }

    @Override
    public SeekableInputStream newStream() {
      SeekableInputStream in = file.newStream();
      return new SeekableInputStream() {
        @Override
        public long getPos() throws IOException {
          return in.getPos();
        }

        @Override
        public void seek(long position) throws IOException {
          in.seek(position);
        }

        @Override
        public int read() throws IOException {
          FETCHED.incrementAndGet();
          return in.read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
          FETCHED.addAndGet(length);
          return in.read(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
          in.close();
        }
      };
    }
  }
}
