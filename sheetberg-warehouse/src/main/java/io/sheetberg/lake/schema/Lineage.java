package io.sheetberg.lake.schema;

import io.sheetberg.values.Names;
import java.util.Set;

/** The columns that say where a row came from. */
public final class Lineage {
  public static final String FILE = "source_file";
  public static final String SHEET = "source_sheet";
  public static final String ROW = "source_row";
  public static final String PERIOD = "source_period";
  public static final String COLUMN = "source_column";

  /** The texts of the cells that did not fit their columns. A table gains it when it needs it. */
  public static final String UNREAD = "source_unread";

  public static final Set<String> NAMES = Set.copyOf(Names.LINEAGE);

  private Lineage() {}
}
