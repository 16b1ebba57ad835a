package io.sheetberg.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;

/** Searches the bytes of files, and what their compression hides. */
public final class StoredBytes {
  private StoredBytes() {}

  /** The files under a site's folder that have a word, other than those of its landing area. */
  public static List<String> filesWith(Path folder, String word) throws IOException, SQLException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> all = Files.walk(folder);
        Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      for (Path file :
          all.filter(Files::isRegularFile)
              .filter(each -> !each.startsWith(folder.resolve("landing")))
              .toList()) {
        if (new String(Files.readAllBytes(file), ISO_8859_1).contains(word)
            || unpacked(file, duck).contains(word)) {
          found.add(file.toString().replace('\\', '/'));
        }
      }
    }
    return found;
  }

  /** The content of a file that is compressed. */
  private static String unpacked(Path file, Connection duck) throws IOException, SQLException {
    byte[] bytes = Files.readAllBytes(file);
    String head = new String(bytes, 0, Math.min(4, bytes.length), ISO_8859_1);
    StringBuilder text = new StringBuilder();
    if (head.equals("PAR1")) {
      try (Statement query = duck.createStatement();
          ResultSet rows =
              query.executeQuery("select t::varchar from read_parquet('" + file + "') t")) {
        while (rows.next()) {
          text.append(rows.getString(1));
        }
      }
    } else if (head.startsWith("Obj")) {
      try (DataFileStream<Object> records =
          new DataFileStream<>(new ByteArrayInputStream(bytes), new GenericDatumReader<>())) {
        records.forEach(text::append);
      }
    } else if (head.startsWith("PK")) {
      try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
        while (zip.getNextEntry() != null) {
          text.append(new String(zip.readAllBytes(), UTF_8));
        }
      }
    } else if (head.startsWith("\u001f\u008b")) {
      try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
        text.append(new String(in.readAllBytes(), UTF_8));
      }
    }
    return text.toString();
  }
}
