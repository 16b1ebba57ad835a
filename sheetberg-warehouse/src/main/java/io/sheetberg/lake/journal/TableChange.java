package io.sheetberg.lake.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableShape;
import java.util.List;

/**
 * The one operation on a table: these are now the rows of these source files.
 *
 * @param shape what the table must have; it is created or gains columns as needed
 * @param rebuild whether every row that the table has goes, which lets a column change its type
 * @param removed the rows that go
 */
public record TableChange(
    @JsonProperty("shape") TableShape shape,
    @JsonProperty("rebuild") boolean rebuild,
    @JsonProperty("removed") RowSelection removed,
    @JsonProperty("added") List<Addition> added) {

  /** A staged file, less the rows that are not to enter the table. */
  public record Addition(
      @JsonProperty("file") StagedFile file, @JsonProperty("leftOut") RowSelection leftOut) {}
}
