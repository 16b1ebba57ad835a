package io.sheetberg.draft.survey;

import io.sheetberg.layout.TableHead;
import io.sheetberg.values.Captions;
import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sheet's table, as the survey saw it without a contract. Tables on one sheet that have the same
 * headers count as one.
 *
 * @param derivedName the table that it would load into
 * @param isClaimed whether a contract of the survey took it
 * @param labelled the values around the table, by their labels
 */
public record ObservedTable(
    String file,
    String sheet,
    @Nullable Period period,
    String derivedName,
    boolean isClaimed,
    TableHead head,
    long records,
    List<SampledColumn> columns,
    Map<String, String> labelled) {

  /** A column without a header has the name that it loads under in place of one. */
  public record SampledColumn(String header, String key, ValueProfile values) {
    SampledColumn(String header, ValueProfile values) {
      this(header, Names.key(Names.column(header)), values);
    }
  }

  public ObservedTable withColumns(List<SampledColumn> changed) {
    return new ObservedTable(
        file, sheet, period, derivedName, isClaimed, head, records, changed, labelled);
  }

  public ObservedTable withPeriod(Period changed) {
    return new ObservedTable(
        file, sheet, changed, derivedName, isClaimed, head, records, columns, labelled);
  }

  public String place() {
    return sheet.isEmpty() ? file : file + " [" + sheet + "]";
  }

  /** What tells it from every other table, on its sheet too. */
  public List<Object> identity() {
    return List.of(file, sheet, head.index());
  }

  /** The words of its caption that stay from file to file; empty if it has none. */
  public String caption() {
    return head.caption() == null ? "" : Captions.words(head.caption());
  }

  /** Its period, or failing that its file. */
  public String label() {
    return period == null ? file : period.toString();
  }
}
