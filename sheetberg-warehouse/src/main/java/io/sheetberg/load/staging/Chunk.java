package io.sheetberg.load.staging;

import io.sheetberg.lake.rows.DataFileWriter;
import io.sheetberg.lake.schema.TableShape;

/** Some rows of one source file for one table, waiting to be written. */
interface Chunk {
  TableShape shape();

  /** Roughly the memory that it holds, in cells. */
  long weight();

  void writeTo(DataFileWriter writer);
}
