package io.sheetberg.describe;

import io.sheetberg.contract.Contract;
import io.sheetberg.describe.TableDescription.DescribedColumn;
import io.sheetberg.health.TableOverview;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.query.Query;
import io.sheetberg.query.QueryResult;
import io.sheetberg.query.SqlText;
import io.sheetberg.settings.Settings;
import io.sheetberg.values.Period;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Whether a table is a run of snapshots, such as balances or a staff list, which must not be summed
 * across periods. It is judged by comparing the records of the last two periods.
 */
public record SnapshotEvidence(Likelihood likelihood, String reason) {
  /** How far the records show that the periods are snapshots. */
  public enum Likelihood {
    YES,
    POSSIBLY,
    NO
  }

  /** Unrelated periods share a few records by chance, such as a standing fee. */
  private static final double MANY = 0.3;

  private static final double NEARLY_ALL = 0.8;

  /** People put what identifies a row among its first columns. */
  private static final int LEADING_COLUMNS = 4;

  private static final String DO_NOT_SUM =
      " Do not sum or count across periods: pick one source_period.";

  /** For a history, and for the records that a keyed table is worked out from. */
  static final SnapshotEvidence VERSIONS =
      new SnapshotEvidence(
          Likelihood.YES,
          "It has several versions of each key, so a sum over all its rows counts a key several times. Pick one version of each.");

  /**
   * How the later period compares with the earlier one, as shares of the later.
   *
   * @param records of whole records that recur
   * @param labels of the text columns' values that recur, taken together
   * @param identifiers of rows that recur by one column, which may be a number, for the best column
   * @param newDates of dates after the earlier period's, for each column with several dates
   */
  private record Recurrence(
      double records, double labels, double identifiers, List<Double> newDates) {}

  static SnapshotEvidence of(
      Settings settings, TableOverview table, List<DescribedColumn> all, Duration timeLimit) {
    List<DescribedColumn> columns =
        all.stream().filter(column -> !Lineage.NAMES.contains(column.name())).toList();
    Period last = table.periods().isEmpty() ? null : table.periods().last();
    Period before =
        table.periods().descendingSet().stream()
            .filter(period -> last != null && period.kind() == last.kind() && !period.equals(last))
            .findFirst()
            .orElse(null);
    Contract contract = settings.config().contracts().get(table.name());
    if (contract != null && !contract.key().isEmpty() && contract.mode() == Contract.Mode.UPSERT) {
      return new SnapshotEvidence(Likelihood.NO, "It has each key once.");
    }
    if (last == null || before == null || columns.isEmpty()) {
      return new SnapshotEvidence(Likelihood.NO, "It has fewer than two periods.");
    }
    String sql =
        "with _later as (%s), _earlier as (%s) select %s, %s, list_max([%s]), [%s]"
            .formatted(
                rowsOf(table, last),
                rowsOf(table, before),
                recurring(columns),
                recurring(ofType(columns, "VARCHAR")),
                each(
                    ofType(columns, "VARCHAR|BIGINT|DOUBLE").stream()
                        .limit(LEADING_COLUMNS)
                        .toList(),
                    SnapshotEvidence::identifying),
                each(ofType(columns, "DATE|TIMESTAMP"), SnapshotEvidence::newlyDated));
    try (QueryResult result = Query.runReadOnly(settings, sql, timeLimit)) {
      List<@Nullable Object> shares = Objects.requireNonNull(result.next());
      List<?> dates = (List<?>) Objects.requireNonNull(shares.get(3));
      return judge(
          new Recurrence(
              share(shares.get(0)),
              share(shares.get(1)),
              share(shares.get(2)),
              dates.stream().filter(Objects::nonNull).map(SnapshotEvidence::share).toList()),
          "%s and %s".formatted(before, last));
    }
  }

  private static SnapshotEvidence judge(Recurrence found, String periods) {
    boolean hasNewDates = found.newDates().stream().anyMatch(share -> share >= NEARLY_ALL);
    boolean hasOldDates = found.newDates().stream().anyMatch(share -> share < NEARLY_ALL);
    // A loan book has the same loans with their old dates, although each has a new due date.
    if (hasNewDates && !(hasOldDates && found.identifiers() >= MANY)) {
      return new SnapshotEvidence(Likelihood.NO, periods + " each have their own dated records.");
    }
    if (found.records() >= MANY) {
      return new SnapshotEvidence(
          Likelihood.YES, "Many of the same records are in " + periods + "." + DO_NOT_SUM);
    }
    if (found.labels() >= MANY && hasOldDates && !hasNewDates) {
      return new SnapshotEvidence(
          Likelihood.YES, "The same items, with old dates, are in " + periods + "." + DO_NOT_SUM);
    }
    if (found.labels() >= MANY || found.identifiers() >= MANY) {
      return new SnapshotEvidence(
          Likelihood.POSSIBLY,
          "The same items are in "
              + periods
              + ", with other figures. If the figures are balances, counts or year-to-date amounts, it is a run of snapshots: do not sum across periods.");
    }
    return new SnapshotEvidence(Likelihood.NO, periods + " have different items.");
  }

  /** The share of the later period's rows that have a value of their own, which recurs. */
  private static String identifying(String column) {
    return "(select count(*) from (select %1$s from _later where %1$s is not null group by 1 having count(*) = 1 intersect select %1$s from _earlier)) / (select count(*) from _later)"
        .formatted(column);
  }

  private static String each(List<DescribedColumn> columns, UnaryOperator<String> measure) {
    return columns.stream()
        .map(column -> measure.apply(SqlText.name(column.name())))
        .collect(Collectors.joining(", "));
  }

  /** The share of the later period's values in these columns that the earlier one has too. */
  private static String recurring(List<DescribedColumn> columns) {
    if (columns.isEmpty()) {
      return "null";
    }
    return "(select count(*) from (select %1$s from _later intersect select %1$s from _earlier)) / (select count(*) from (select distinct %1$s from _later))"
        .formatted(each(columns, name -> name));
  }

  /** The share of dates after the earlier period's. Null for one date, which is an "as at". */
  private static String newlyDated(String column) {
    return "(select case when count(distinct %1$s) > 1 then avg(if(%1$s > (select quantile_disc(%1$s, 0.9) from _earlier), 1, 0)) end from _later)"
        .formatted(column);
  }

  private static String rowsOf(TableOverview table, Period period) {
    return "from %s where %s = %s"
        .formatted(SqlText.name(table.name()), Lineage.PERIOD, SqlText.literal(period.toString()));
  }

  private static List<DescribedColumn> ofType(List<DescribedColumn> columns, String types) {
    return columns.stream().filter(column -> column.type().matches(types)).toList();
  }

  private static double share(@Nullable Object value) {
    return value instanceof BigDecimal number ? number.doubleValue() : 0;
  }
}
