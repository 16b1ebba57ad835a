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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
  private static final String DO_NOT_SUM =
      " Do not sum or count across periods: pick one source_period.";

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
    List<String> measures = new ArrayList<>(List.of(recurring(columns)));
    measures.add(recurring(ofType(columns, "VARCHAR")));
    List<DescribedColumn> dates = ofType(columns, "DATE|TIMESTAMP");
    dates.forEach(date -> measures.add(newlyDated(SqlText.name(date.name()))));
    String sql =
        "with _later as (%s), _earlier as (%s) select %s"
            .formatted(rowsOf(table, last), rowsOf(table, before), String.join(", ", measures));
    try (QueryResult result = Query.runReadOnly(settings, sql, timeLimit)) {
      List<@Nullable Object> shares = Objects.requireNonNull(result.next());
      return judge(shares, "%s and %s".formatted(before, last));
    }
  }

  /** Takes the shares of recurring records, of recurring labels, and of new dates by column. */
  private static SnapshotEvidence judge(List<@Nullable Object> shares, String periods) {
    List<@Nullable Object> dates = shares.subList(2, shares.size());
    if (dates.stream().anyMatch(share -> reaches(share, NEARLY_ALL))) {
      return new SnapshotEvidence(Likelihood.NO, periods + " each have their own dated records.");
    }
    if (reaches(shares.get(0), MANY)) {
      return new SnapshotEvidence(
          Likelihood.YES, "Many of the same records are in " + periods + "." + DO_NOT_SUM);
    }
    if (reaches(shares.get(1), MANY) && dates.stream().anyMatch(Objects::nonNull)) {
      return new SnapshotEvidence(
          Likelihood.YES, "The same items, with old dates, are in " + periods + "." + DO_NOT_SUM);
    }
    if (reaches(shares.get(1), MANY)) {
      return new SnapshotEvidence(
          Likelihood.POSSIBLY,
          "The same items are in "
              + periods
              + ", with other figures and no dates of their own. If the figures are balances, counts or year-to-date amounts, it is a run of snapshots: do not sum across periods.");
    }
    return new SnapshotEvidence(Likelihood.NO, periods + " have different items.");
  }

  /** The share of the later period's values in these columns that the earlier one has too. */
  private static String recurring(List<DescribedColumn> columns) {
    if (columns.isEmpty()) {
      return "null";
    }
    String names =
        columns.stream().map(c -> SqlText.name(c.name())).collect(Collectors.joining(", "));
    return "(select count(*) from (select %1$s from _later intersect select %1$s from _earlier)) / (select count(*) from (select distinct %1$s from _later))"
        .formatted(names);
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

  private static boolean reaches(@Nullable Object share, double least) {
    return share instanceof BigDecimal number && number.doubleValue() >= least;
  }
}
