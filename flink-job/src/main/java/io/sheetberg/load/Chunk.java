package io.sheetberg.load;

import io.sheetberg.lake.DataFileWriter;
import io.sheetberg.lake.TableShape;

/** Some rows of one source file for one table, waiting to be written. */
interface Chunk {
  TableShape shape();

  /** Roughly the memory that it holds, in cells. */
  long weight();

  void writeTo(DataFileWriter writer);
}
