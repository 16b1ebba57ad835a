package io.sheetberg.load.digest;

import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Target;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.ledger.digest.ColumnUnit;
import io.sheetberg.ledger.digest.RecordDigest;
import io.sheetberg.ledger.digest.SheetKey;
import io.sheetberg.ledger.entry.Omission;
import io.sheetberg.ledger.entry.Placement;
import io.sheetberg.workbook.Comment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Stands between reading a file and staging its rows. It notes what the file is compared with its
 * feed by, and leaves out the records that its {@link Placement} omits.
 */
public final class FeedSinks implements SheetSink.Factory {
  private final Placement placement;
  private final SheetSink.Factory staging;
  private final List<RecordDigest> digests = new ArrayList<>();

  /** By the list of columns, which is one object for each table on a sheet. */
  private final IdentityHashMap<List<BusinessColumn>, RepeatFilter> filters =
      new IdentityHashMap<>();

  private final Map<String, UnitReader> unitsBySheet = new HashMap<>();
  private List<SheetResult> sheets = List.of();

  public FeedSinks(Placement placement, SheetSink.Factory staging) {
    this.placement = placement;
    this.staging = staging;
  }

  @Override
  public SheetSink open(String sheet) {
    return new DigestingSink(
        sheet, placement.projection() == null ? staging.open(sheet) : SheetSink.NONE);
  }

  /** What the file gives once the omitted records are left out. */
  public FileResult finish(FileResult whole) {
    sheets = whole.sheets();
    if (filters.isEmpty()) {
      return whole;
    }
    List<SheetResult> results = new ArrayList<>();
    List<Event> events = new ArrayList<>(whole.events());
    for (SheetResult sheet : whole.sheets()) {
      RepeatFilter filter = sheet.target() == null ? null : filters.get(sheet.target().columns());
      results.add(filter == null ? sheet : filter.without(sheet));
      if (filter != null && filter.skipped() > 0) {
        SheetKey key = SheetKey.of(sheet.sheet(), Objects.requireNonNull(sheet.target()));
        events.add(repeated(placement.omission(key).orElseThrow(), filter.skipped()));
      }
    }
    return new FileResult(results, events, whole.held(), whole.repaired(), whole.comments());
  }

  public List<RecordDigest> digests(String table) {
    return digests.stream().filter(digest -> digest.key().table().equals(table)).toList();
  }

  /** None if the table has a column that says each record's unit. */
  public List<ColumnUnit> units(String table) {
    return UnitReader.distinct(
        sheets.stream()
            .filter(sheet -> sheet.target() != null && sheet.target().table().equals(table))
            .filter(sheet -> !UnitReader.hasUnitColumn(sheet))
            .flatMap(
                sheet -> unitsBySheet.getOrDefault(sheet.sheet(), new UnitReader()).units(sheet)));
  }

  private static Event repeated(Omission omission, long records) {
    String sheet = omission.sheet().sheet();
    List<String> others = omission.foundIn();
    String message =
        "%s of the records%s are in %s%s too, and count there alone."
            .formatted(
                records,
                sheet.isEmpty() ? "" : " of sheet '" + sheet + "'",
                others.get(0),
                others.size() > 1 ? " and other files" : "");
    return CautionKind.RECORDS_REPEATED.event(omission.sheet().table(), null, message);
  }

  /** One pass over one sheet. */
  private final class DigestingSink implements SheetSink {
    private final String sheet;
    private final SheetSink next;
    private final Map<SheetKey, RecordDigester> digesters = new LinkedHashMap<>();
    private final IdentityHashMap<List<BusinessColumn>, RepeatFilter> ownFilters =
        new IdentityHashMap<>();
    private final UnitReader units = new UnitReader();

    DigestingSink(String sheet, SheetSink next) {
      this.sheet = sheet;
      this.next = next;
    }

    @Override
    public void records(RecordBatch batch) {
      if (!batch.target().table().endsWith(RecordTables.RAW)) {
        digester(batch.target()).add(batch);
      }
      filter(batch.target())
          .ifPresentOrElse(filter -> filter.records(batch), () -> next.records(batch));
    }

    @Override
    public void invalid(Target target, InvalidRecord record) {
      digester(target).add(record);
      filter(target)
          .ifPresentOrElse(
              filter -> filter.invalid(target, record), () -> next.invalid(target, record));
    }

    @Override
    public void unread(Target target, int row, List<InvalidRecord.Violation> cells) {
      next.unread(target, row, cells);
    }

    @Override
    public void skipped(int row, String kind, String content) {
      units.see(row, kind, content);
      next.skipped(row, kind, content);
    }

    @Override
    public void comment(Comment comment) {
      next.comment(comment);
    }

    @Override
    public void keep() {
      next.keep();
      digesters.values().forEach(digester -> digests.add(digester.finish()));
      filters.putAll(ownFilters);
      unitsBySheet.put(sheet, units);
    }

    @Override
    public void discard() {
      next.discard();
    }

    private RecordDigester digester(Target target) {
      return digesters.computeIfAbsent(
          SheetKey.of(sheet, target), key -> new RecordDigester(key, placement.projection()));
    }

    private Optional<RepeatFilter> filter(Target target) {
      return placement
          .omission(SheetKey.of(sheet, target))
          .map(
              omission ->
                  ownFilters.computeIfAbsent(
                      target.columns(), unused -> new RepeatFilter(omission, target, next)));
    }
  }
}
