package io.sheetberg.load;

import io.sheetberg.lake.TableShape;
import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;

/** Some rows of one source file for one table, waiting to be written. */
interface Chunk {
  TableShape shape();

  String sourceFile();

  /** Roughly the memory that it holds, in cells. */
  long weight();

  /** Hands over each row in the columns of a schema, in a reused object. */
  void forEach(Schema schema, Consumer<RowData> rows);
}
