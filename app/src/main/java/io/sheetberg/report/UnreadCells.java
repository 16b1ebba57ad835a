package io.sheetberg.report;

import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Target;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.report.AuditReader.Fault;
import io.sheetberg.workbook.UnreadableFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Finds the cells of valid records that did not fit their columns. The tables keep only their text,
 * so the file is read again for their places and causes.
 */
final class UnreadCells implements SheetSink {
  private final String path;
  private final String sheet;
  private final List<Fault> ofFile;
  private final List<Fault> ofPass = new ArrayList<>();

  private UnreadCells(String path, String sheet, List<Fault> ofFile) {
    this.path = path;
    this.sheet = sheet;
    this.ofFile = ofFile;
  }

  static boolean areIn(FileEntry entry) {
    return entry.shownVersions().stream()
        .flatMap(version -> version.cautions().stream())
        .anyMatch(caution -> caution.kind().equals(CautionKind.CELLS_UNREAD.toString()));
  }

  /** Empty if the file cannot be read under today's configuration. */
  static List<Fault> of(
      FileVersion file, Path bytes, FileConformer conformer, Warehouse warehouse) {
    List<Fault> faults = new ArrayList<>();
    try {
      conformer.conform(
          file.delivery(bytes),
          new TableCache(warehouse).known(),
          sheet -> new UnreadCells(file.path(), sheet, faults));
      return faults;
    } catch (UnreadableFileException e) {
      return List.of();
    }
  }

  @Override
  public void records(RecordBatch batch) {}

  @Override
  public void invalid(Target target, InvalidRecord record) {}

  @Override
  public void unread(Target target, int row, List<InvalidRecord.Violation> cells) {
    for (InvalidRecord.Violation cell : cells) {
      if (ofFile.size() + ofPass.size() < FaultList.MOST_FAULTS) {
        ofPass.add(
            new Fault(
                path,
                sheet,
                row,
                Objects.toString(cell.columnName(), ""),
                Objects.toString(cell.cell(), ""),
                Objects.toString(cell.value(), ""),
                cell.rule(),
                cell.message()));
      }
    }
  }

  @Override
  public void keep() {
    ofFile.addAll(ofPass);
  }
}
