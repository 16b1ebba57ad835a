package io.sheetberg.contract;

import com.google.common.collect.ImmutableList;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a contract that look beyond one file.
 *
 * @param history whether every version of each key is kept, in a table of its own
 */
public record FeedRules(boolean history, @Nullable Expect expect, List<Reference> references) {
  /** Ends the name of the table that {@code history} fills. */
  public static final String HISTORY = "_history";

  public static final String VALID_FROM = "valid_from";
  public static final String VALID_TO = "valid_to";

  /** How often a file is due. */
  public enum Every {
    DAY,
    WEEKDAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR
  }

  /**
   * When files are due.
   *
   * @param within how long after the end of a period its file may come
   * @param forEach the column whose values are the senders; null if there is one sender
   * @param except senders from whom nothing more is due
   */
  public record Expect(
      Every every, Duration within, @Nullable String forEach, List<String> except) {
    public Expect {
      except = ImmutableList.copyOf(except);
    }
  }

  /** Each value of {@code column} must be in a column of a master table. */
  public record Reference(String column, String masterTable, String masterColumn) {
    /** As a contract spells it. */
    public String master() {
      return masterTable + "." + masterColumn;
    }
  }

  public FeedRules {
    references = ImmutableList.copyOf(references);
  }
}
