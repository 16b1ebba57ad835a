package io.sheetberg.container;

import static io.sheetberg.container.Parcels.mail;
import static io.sheetberg.container.Parcels.outlook;
import static io.sheetberg.container.Parcels.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.conform.context.Delivery;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerTest {
  @TempDir Path folder;

  @Test
  void containersNestAndLeaveOutWhatIsNoTable() throws IOException {
    byte[] inner = zip("north/a.csv", "A", "__MACOSX/._a.csv", "x", "b.msg", outlook("c.csv", "C"));

    assertThat(files("in/k3j2h1", mail("logo.PNG", "x", "pack.zip", inner)))
        .containsExactly(
            "in/k3j2h1.eml/pack.zip/b.msg/c.csv C", "in/k3j2h1.eml/pack.zip/north/a.csv A");
  }

  @Test
  void sideFilesAreKnownByTheirContentToo() throws IOException {
    byte[] mail =
        mail(
            "Outlook-x1",
            "GIF89a",
            "scan",
            "%PDF-1.4",
            "ATT00001.txt",
            "\n\nSent from my phone\n",
            "ATT00002.htm",
            "<html>Regards</html>",
            "note.txt",
            "Dear all,\n\nPlease find the figures, as we agreed.\nAnn\n",
            "empty.txt",
            "",
            "codes.txt",
            "Code\nA1",
            "remarks.txt",
            "Id,Text\n1,It came in a day late.",
            "scan.xlsx",
            "%PDF-1.4");

    assertThat(files("m.eml", mail))
        .extracting(file -> file.substring(0, file.indexOf(' ')))
        .containsExactlyInAnyOrder("m.eml/codes.txt", "m.eml/remarks.txt", "m.eml/scan.xlsx");
  }

  @Test
  void namesAreDecodedAndKeptInsideTheContainer() throws IOException {
    byte[] mail =
        mail(
            "filename*=UTF-8''M%C3%A4rz.csv", "1",
            "filename=\"=?UTF-8?Q?ao=C3=BBt.csv?=\"", "2",
            "a.csv", "3",
            "a.csv", "4");

    assertThat(files("m.eml", mail))
        .containsExactlyInAnyOrder(
            "m.eml/März.csv 1", "m.eml/août.csv 2", "m.eml/a.csv 3", "m.eml/a (2).csv 4");
    assertThat(files("p.zip", zip("../../a.csv", "1", "C:\\x\\b.csv", "2", "/c.csv", "3")))
        .containsExactlyInAnyOrder("p.zip/a.csv 1", "p.zip/x/b.csv 2", "p.zip/c.csv 3");
  }

  @Test
  void aForwardedMessageIsOpened() throws IOException {
    String forwarded =
        "From: a@example.com\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=outer\n\n"
            + "--outer\nContent-Type: message/rfc822\n\n"
            + new String(mail("a.csv", "A"), UTF_8)
            + "\n--outer--\n";

    assertThat(files("f.eml", forwarded.getBytes(UTF_8)))
        .containsExactly("f.eml/message.eml/a.csv A");
  }

  @Test
  void aDamagedMemberFailsAlone() throws IOException {
    byte[] zip =
        zip("a.csv", "first", "b.csv", "second", "c.zip", Arrays.copyOf(zip("d.csv", "D"), 40));
    // The checksum of the first entry in the directory.
    zip[new String(zip, ISO_8859_1).indexOf("PK\u0001\u0002") + 16] ^= 1;

    assertThat(files("p.zip", zip))
        .satisfiesExactly(
            a -> assertThat(a).startsWith("p.zip/a.csv The file is damaged"),
            b -> assertThat(b).isEqualTo("p.zip/b.csv second"),
            c -> assertThat(c).startsWith("p.zip/c.zip The file is damaged"));
  }

  @Test
  void aMessageThatIsCutShortGivesNoRows() throws IOException {
    byte[] mail = mail("a.csv", "name,amount\n" + "a,1\n".repeat(100));

    assertThat(files("m.eml", Arrays.copyOf(mail, mail.length - 100)))
        .singleElement()
        .asString()
        .startsWith("m.eml The file is damaged");
  }

  @Test
  void limitsHoldForNestingAndForAllMembersTogether() throws IOException {
    byte[] nested = zip("a.csv", "A");
    for (int level = 0; level < 8; level++) {
      nested = zip("p.zip", nested);
    }
    ByteArrayOutputStream many = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(many)) {
      for (int member = 0; member < 6000; member++) {
        zip.putNextEntry(new ZipEntry(member + ".png"));
      }
    }

    assertThat(files("p.zip", nested)).singleElement().asString().contains("limit of 8 zips");
    assertThat(files("p.zip", zip("a.zip", many.toByteArray(), "b.zip", many.toByteArray())))
        .singleElement()
        .asString()
        .startsWith("p.zip The file is over the limit of 10,000 files");
  }

  @Test
  void aReportWithAMemoHeadingIsNoMail() throws IOException {
    String memo = "From: Finance\nTo: Board\nDate: 2025-01-31\n\nName,Amount\n";

    assertThat(files("memo.csv", memo.getBytes(UTF_8))).containsExactly("memo.csv " + memo);
  }

  /** Each file's path, with its text or with why it cannot be read. */
  private List<String> files(String path, byte[] bytes) throws IOException {
    List<String> files = new ArrayList<>();
    Container.forEachFile(
        new Delivery(Files.write(folder.resolve("delivery"), bytes), path, false),
        file ->
            files.add(file.sourceFile() + " " + Uncheck.get(() -> Files.readString(file.bytes()))),
        (file, reason) -> files.add(file + " " + reason));
    return files;
  }
}
