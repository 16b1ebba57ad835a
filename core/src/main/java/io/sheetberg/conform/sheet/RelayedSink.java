package io.sheetberg.conform.sheet;

import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.conform.result.Target;
import io.sheetberg.layout.LabelledValue;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Row;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A sink that works on a core of its own, by a {@link Relay}, whenever the process has one free.
 */
final class RelayedSink implements SheetSink {
  /** About what an invalid record weighs for each of its cells, with their messages. */
  private static final int INVALID_CELL = 8;

  private final SheetSink sink;
  private final Relay<Runnable> relay;

  RelayedSink(SheetSink sink, BooleanSupplier mayRelay) {
    this.relay = new Relay<>(Runnable::run, mayRelay);
    this.sink = sink;
  }

  @Override
  public void records(RecordBatch batch) {
    relay.add(() -> sink.records(batch), batch.size() * batch.vectors().size(), 0);
  }

  @Override
  public void invalid(Target target, InvalidRecord record) {
    relay.add(() -> sink.invalid(target, record), INVALID_CELL * record.raw().size(), 0);
  }

  @Override
  public void unread(Target target, int row, List<InvalidRecord.Violation> cells) {
    relay.add(() -> sink.unread(target, row, cells), cells.size(), 0);
  }

  @Override
  public void skipped(int row, String kind, String content) {
    relay.add(() -> sink.skipped(row, kind, content), 0, content.length());
  }

  @Override
  public void comment(Comment comment) {
    relay.add(() -> sink.comment(comment), 0, comment.content().length());
  }

  /** Every record is seen, so this counts the characters of those in a batch too. */
  @Override
  public void seen(Row row, String role, String reason) {
    relay.add(() -> sink.seen(row, role, reason), 0, row.characters());
  }

  @Override
  public void outline(TableOutline table) {
    relay.add(() -> sink.outline(table), 0, 0);
  }

  @Override
  public void labelled(List<LabelledValue> values) {
    relay.add(() -> sink.labelled(values), 0, 0);
  }

  /** Ends the pass's work, and with it the second thread. */
  void finish() {
    try (relay) {
      relay.finish();
    }
  }

  /** Comes after {@link #finish}. */
  @Override
  public void keep() {
    sink.keep();
  }

  @Override
  public void discard() {
    relay.close();
    sink.discard();
  }
}
