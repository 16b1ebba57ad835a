package io.sheetberg.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.samples.Books;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/**
 * A file for each library that reads some format. The job's jar leaves parts of them out, and only
 * a load shows that nothing needed is among those.
 */
final class EveryFormat {
  /** Each file has one row, with one of these as its item. */
  static final List<String> ITEMS =
      List.of("eml", "gzip", "html", "json", "locked", "lz4_raw", "snappy", "xls", "xlsx", "zstd");

  static final String CONTRACT =
      "tables: {formats: {files: 'formats/**', columns: {item: string, amount: long}, checks: {positive: amount > 0}}}\n";

  private EveryFormat() {}

  /** Writes the files into a new folder. {@code config} names a warehouse for {@code sql}. */
  static void write(Path folder, String config) throws IOException, GeneralSecurityException {
    Books.save(book(new XSSFWorkbook(), "xlsx"), folder.resolve("xlsx.xlsx"));
    Books.save(book(new HSSFWorkbook(), "xls"), folder.resolve("xls.xls"));
    writeLocked(folder.resolve("locked.xlsx"));
    Books.write(folder.resolve("json.json"), "[{\"item\": \"json\", \"amount\": 5}]");
    Books.write(
        folder.resolve("html.html"),
        "<html><table><tr><th>Item<th>Amount<tr><td>html<td>5</table></html>");
    Books.write(
        folder.resolve("eml.eml"),
        """
        From: sender@example.com
        Subject: Figures
        MIME-Version: 1.0
        Content-Type: multipart/mixed; boundary=part

        --part
        Content-Type: text/csv
        Content-Disposition: attachment; filename=eml.csv

        Item,Amount
        eml,5
        --part--
        """);
    for (String codec : List.of("gzip", "lz4_raw", "snappy", "zstd")) {
      String copy =
          "copy (select '%1$s' as item, 5 as amount) to '%2$s/%1$s.parquet' (compression %1$s)"
              .formatted(codec, folder);
      assertThat(Moto.get().sheetberg("sql", "--config", config, copy).err()).isEmpty();
    }
  }

  private static void writeLocked(Path file) throws IOException, GeneralSecurityException {
    Encryptor encryptor = new EncryptionInfo(EncryptionMode.agile).getEncryptor();
    encryptor.confirmPassword(Decryptor.DEFAULT_PASSWORD);
    try (POIFSFileSystem container = new POIFSFileSystem();
        OutputStream out = Files.newOutputStream(file)) {
      try (Workbook book = book(new XSSFWorkbook(), "locked");
          OutputStream encrypted = encryptor.getDataStream(container)) {
        book.write(encrypted);
      }
      container.writeFilesystem(out);
    }
  }

  private static Workbook book(Workbook book, String item) {
    Books.sheet(book, "Sheet1", "Item|Amount\n" + item + "|5");
    return book;
  }
}
