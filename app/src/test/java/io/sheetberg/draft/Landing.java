package io.sheetberg.draft;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.samples.Books;
import io.sheetberg.samples.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** A landing area to draft contracts for. */
record Landing(Path folder) {
  /** A header and twelve records, with {@code |} between their cells. */
  static String table(String header, IntFunction<String> record) {
    return IntStream.rangeClosed(1, 12)
        .mapToObj(record)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  Path path() {
    return folder.resolve("landing");
  }

  void csv(String name, String header, IntFunction<String> record) throws IOException {
    Books.write(path().resolve(name), table(header, record).replace('|', ','));
  }

  /** Each sheet's name, then its table. */
  void xlsx(String name, String... sheets) throws IOException {
    Workbook book = new XSSFWorkbook();
    for (int at = 0; at < sheets.length; at += 2) {
      Books.sheet(book, sheets[at], sheets[at + 1]);
    }
    Books.save(book, path().resolve(name));
  }

  String yaml() {
    return new Session(folder).output("draft", path());
  }

  /** The draft with its comments unwrapped. */
  String prose() {
    return yaml().replaceAll("\n *# {3}", " ");
  }

  Config config() {
    return ConfigLoader.parse(yaml(), "draft");
  }
}
