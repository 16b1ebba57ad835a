package io.sheetberg.workbook.binary;

import com.google.common.io.ByteSource;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.Repairs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** A sheet of an xls file, whose records start at an offset in the stream. */
record XlsTab(String name, long offset, boolean isHidden, boolean isWorksheet) {
  /**
   * The tabs as listed or, if an offset is wrong, matched to the stream's sheets by their order.
   */
  static List<XlsTab> locate(List<XlsTab> listed, ByteSource stream, Repairs repairs)
      throws IOException {
    for (XlsTab tab : listed) {
      byte[] id = stream.slice(tab.offset, Short.BYTES).read();
      if (tab.isWorksheet
          && (id.length < Short.BYTES || !BiffRecords.isStart(id[1] << 8 | id[0]))) {
        repairs.add("Sheet \"" + tab.name + "\" was not where the workbook says.");
        return inOrder(listed, stream);
      }
    }
    return listed;
  }

  private static List<XlsTab> inOrder(List<XlsTab> listed, ByteSource stream) throws IOException {
    List<XlsTab> found = new ArrayList<>();
    try (BiffRecords records = new BiffRecords(stream, 0)) {
      walkPart(records, (skipped, id) -> {});
      for (XlsTab tab : listed) {
        found.add(new XlsTab(tab.name, records.bytesRead(), tab.isHidden, tab.isWorksheet));
        walkPart(records, (skipped, id) -> {});
      }
      if (BiffRecords.isStart(records.peek())) {
        throw FaultClassifier.damaged("its sheets cannot be matched to their names");
      }
    }
    return found;
  }

  /** Hands over each of the sheet's own records, leaving out those of its charts. */
  void walk(ByteSource stream, ObjIntConsumer<BiffRecords> reader) throws IOException {
    try (BiffRecords records = new BiffRecords(stream, offset)) {
      walkPart(records, reader);
    }
  }

  private static void walkPart(BiffRecords records, ObjIntConsumer<BiffRecords> reader) {
    if (!BiffRecords.isStart(records.next())) {
      throw FaultClassifier.damaged("a sheet is not where the workbook says");
    }
    for (int depth = 1; depth > 0; ) {
      int id = records.next();
      if (BiffRecords.isStart(id)) {
        depth++;
      } else if (id == BiffRecords.END) {
        depth--;
      } else if (depth == 1) {
        reader.accept(records, id);
      }
    }
  }
}
