package io.sheetberg.container;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Makes the containers of tests, from each member's name followed by its text or bytes. */
public final class Parcels {
  private Parcels() {}

  public static byte[] zip(Object... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (int at = 0; at < members.length; at += 2) {
        zip.putNextEntry(new ZipEntry((String) members[at]));
        zip.write(bytes(members[at + 1]));
      }
    }
    return bytes.toByteArray();
  }

  /** A name with {@code =} in it is a whole parameter of the part's disposition. */
  public static byte[] mail(Object... members) {
    StringBuilder mail =
        new StringBuilder(
            """
            Return-Path: <sender@example.com>
            From: sender@example.com
            MIME-Version: 1.0
            Content-Type: multipart/mixed; boundary=part

            --part
            Content-Type: text/plain

            Hello,World
            """);
    for (int at = 0; at < members.length; at += 2) {
      String name = (String) members[at];
      mail.append("--part\nContent-Type: application/octet-stream\n")
          .append("Content-Transfer-Encoding: base64\nContent-Disposition: attachment; ")
          .append(name.contains("=") ? name : "filename=\"" + name + "\"")
          .append("\n\n" + Base64.getMimeEncoder().encodeToString(bytes(members[at + 1])) + "\n");
    }
    return bytes(mail.append("--part--\n").toString());
  }

  public static byte[] outlook(Object... members) throws IOException {
    try (POIFSFileSystem message = new POIFSFileSystem()) {
      stream(message.getRoot(), "__properties_version1.0", new byte[32]);
      for (int at = 0; at < members.length; at += 2) {
        DirectoryEntry attachment =
            message.createDirectory("__attach_version1.0_#0000000" + at / 2);
        stream(attachment, "__substg1.0_3707001F", ((String) members[at]).getBytes(UTF_16LE));
        stream(attachment, "__substg1.0_37010102", bytes(members[at + 1]));
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      message.writeFilesystem(bytes);
      return bytes.toByteArray();
    }
  }

  private static void stream(DirectoryEntry folder, String name, byte[] bytes) throws IOException {
    folder.createDocument(name, new ByteArrayInputStream(bytes));
  }

  private static byte[] bytes(Object content) {
    return content instanceof byte[] bytes ? bytes : content.toString().getBytes(UTF_8);
  }
}
