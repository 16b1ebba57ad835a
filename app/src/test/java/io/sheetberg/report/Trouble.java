package io.sheetberg.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.samples.Books;
import io.sheetberg.samples.Session;
import io.sheetberg.testing.CommandResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.ClientAnchor;
import org.apache.poi.ss.usermodel.Comment;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** A warehouse with every kind of trouble in it. */
record Trouble(Path folder) {
  /** A test cannot set a variable, so one that is always there stands in for a password. */
  static final String PASSWORD = System.getenv("PATH");

  /** {@code markup} is a bad cell's value and a header. */
  void load(String markup) throws IOException {
    Books.save(fees(new XSSFWorkbook(), 1), landing("fees/fees 2025-01.xlsx"));
    Books.save(fees(new HSSFWorkbook(), 2), landing("fees/fees 2025-02.xls"));
    Books.write(
        landing("fees/fees 2025-04.csv"),
        "Town,Fee," + markup + "\nLeeds,4,a\nYork," + markup + ",b\nHull,=1+1,c\n");
    Books.write(landing("fees/fees 2025-05.csv"), "Town,Levy\n" + markup + ",5\nYork,6\n");
    Books.write(landing("fees/fees 2025-06.csv"), "");
    Books.write(
        landing("fees/fees 2025-07.csv"), "Town,Fee\nLeeds,10\nYork,20\nHull,45\nTotal,80\n");
    try (Workbook locked = fees(new XSSFWorkbook(), 8)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      locked.write(bytes);
      PasswordProtection.write(bytes.toByteArray(), PASSWORD, landing("fees/fees 2025-08.xlsx"));
    }
    Books.write(
        config(),
        """
        landing: landing
        tables:
          fees:
            files: "fees/**"
            password_env: PATH
            max_invalid: 90%
            columns: {town: string, fee: {type: long, required: true}}
        """);
    ingest();
  }

  void ingest() {
    CommandResult outcome = session().run("ingest", "--config", config());
    assertThat(outcome.status()).as(outcome.err()).isOne();
  }

  Path report(String name) {
    Path out = folder.resolve(name);
    session().output("report", "--config", config(), "--out", out);
    return out;
  }

  Session session() {
    return new Session(folder);
  }

  Path landing(String path) {
    return folder.resolve("landing").resolve(path);
  }

  private Path config() {
    return folder.resolve("sheetberg.yaml");
  }

  /** B3 and B4 are bad, and the sender has a comment on B3. */
  private static Workbook fees(Workbook book, int month) {
    Sheet sheet =
        Books.sheet(
            book,
            "Fees",
            "Town|Fee\nLeeds|%s\nYork|ten\nHull|2.5\nBath|30\nEly|41".formatted(100 * month));
    ClientAnchor anchor = book.getCreationHelper().createClientAnchor();
    Comment comment = sheet.createDrawingPatriarch().createCellComment(anchor);
    comment.setAddress(new CellAddress("B3"));
    comment.setAuthor("Accounts");
    comment.setString(book.getCreationHelper().createRichTextString("By phone"));
    return book;
  }
}
