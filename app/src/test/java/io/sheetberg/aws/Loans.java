package io.sheetberg.aws;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;

/** A loan book with a title, a column of every type, a comment and a total. */
final class Loans {
  private static final List<String> HEADERS =
      List.of("Account", "Term", "Rate", "Balance", "Secured", "Opened on", "Seen at");

  private Loans() {}

  static byte[] workbook(Map<String, Double> balances, @Nullable String password)
      throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook()) {
      CellStyle time = book.createCellStyle();
      time.setDataFormat(book.createDataFormat().getFormat("yyyy-mm-dd hh:mm:ss"));
      Sheet sheet = book.createSheet("Loans");
      Cell title = sheet.createRow(0).createCell(0);
      title.setCellValue("Loan book");
      title.setCellComment(
          sheet
              .createDrawingPatriarch()
              .createCellComment(book.getCreationHelper().createClientAnchor()));
      title.getCellComment().setString(book.getCreationHelper().createRichTextString("Checked"));
      Row header = sheet.createRow(2);
      HEADERS.forEach(name -> header.createCell(HEADERS.indexOf(name)).setCellValue(name));
      new TreeMap<>(balances).forEach((account, balance) -> addLoan(sheet, time, account, balance));
      Row total = sheet.createRow(sheet.getLastRowNum() + 1);
      total.createCell(0).setCellValue("Total");
      total.createCell(3).setCellValue(balances.values().stream().mapToDouble(b -> b).sum());
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      book.write(bytes);
      return password == null ? bytes.toByteArray() : encrypt(bytes.toByteArray(), password);
    }
  }

  private static void addLoan(Sheet sheet, CellStyle time, String account, double balance) {
    Row row = sheet.createRow(sheet.getLastRowNum() + 1);
    row.createCell(0).setCellValue(account);
    row.createCell(1).setCellValue(12);
    row.createCell(2).setCellValue(0.045);
    row.createCell(3).setCellValue(balance);
    row.createCell(4).setCellValue(true);
    row.createCell(5).setCellValue(LocalDateTime.parse("2024-02-29T00:00"));
    row.createCell(6).setCellValue(LocalDateTime.parse("2024-03-31T02:30:15.250"));
    row.getCell(5).setCellStyle(time);
    row.getCell(6).setCellStyle(time);
  }

  private static byte[] encrypt(byte[] plain, String password) throws IOException {
    try (POIFSFileSystem container = new POIFSFileSystem()) {
      Encryptor encryptor = new EncryptionInfo(EncryptionMode.agile).getEncryptor();
      encryptor.confirmPassword(password);
      try (OutputStream out = encryptor.getDataStream(container)) {
        out.write(plain);
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      container.writeFilesystem(bytes);
      return bytes.toByteArray();
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }
}
