package io.sheetberg.lake.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableShape;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one operation on a table: these are now the rows of these source files.
 *
 * @param shape what the table must have; it is created or gains columns as needed
 * @param rebuild whether every row that the table has goes, which lets a column change its type
 * @param removed the rows that go
 * @param lostFiles data files that cannot be read any more and go unread; {@code repair} brings
 *     their rows back
 * @param keyed null unless the table follows keys from file to file
 */
public record TableChange(
    @JsonProperty("shape") TableShape shape,
    @JsonProperty("rebuild") boolean rebuild,
    @JsonProperty("removed") RowSelection removed,
    @JsonProperty("added") List<Addition> added,
    @JsonProperty("lostFiles") Set<String> lostFiles,
    @JsonProperty("keyed") @Nullable KeyedUpdate keyed) {

  public TableChange {
    lostFiles = Objects.requireNonNullElse(lostFiles, Set.of());
  }

  public TableChange(
      TableShape shape, boolean rebuild, RowSelection removed, List<Addition> added) {
    this(shape, rebuild, removed, added, Set.of(), null);
  }

  /** A change that only makes the table, if there is none. */
  public static TableChange none(TableShape shape) {
    return new TableChange(shape, false, RowSelection.NONE, List.of());
  }

  /** This change, in place of all the rows that the table has. */
  public TableChange rebuilding() {
    return new TableChange(shape, true, removed, added, lostFiles, keyed);
  }

  /** This change, which also removes lost data files and all rows of some source files. */
  public TableChange mending(Set<String> lost, Set<String> sources) {
    return new TableChange(shape, rebuild, removed.plus(sources), added, lost, keyed);
  }

  public TableChange with(KeyedUpdate update) {
    return new TableChange(shape, rebuild, removed, added, lostFiles, update);
  }

  /** A staged file, less the rows that are not to enter the table. */
  public record Addition(
      @JsonProperty("file") StagedFile file, @JsonProperty("leftOut") RowSelection leftOut) {}
}
