package io.sheetberg.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import io.sheetberg.workbook.ForeignFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Tells what only comes along in a container, such as a logo or a covering note. Whatever may hold
 * data is no side file, so that it fails aloud if it cannot be read.
 */
final class SideFiles {
  private static final int SHORT_BYTES = 64 << 10;
  private static final Pattern NAMES =
      Pattern.compile(
          "(?is).*\\.(?:png|jpe?g|gif|bmp|tiff?|svg|webp|heic|ico|[ew]m[fz]|pdf|doc[xm]?|pptx?|od[tp]|rtf|md|ics|vcf|p7s|asc|sig|mp[34]|mov|wav|url|lnk|mso|css|js|exe|dll|bat|sh|py|sql|log|md5|sha\\d*)"
              + "|.*/(?:read ?me|licen[cs]e|notice|disclaimer)(?:\\.txt)?");
  private static final Pattern TABLE_NAMES =
      Pattern.compile("(?is).*\\.(?:xl[st][xmb]?|f?ods|[ctp]sv|(?:nd)?jsonl?|parquet|gz)");
  private static final Pattern SENTENCE = Pattern.compile("(?:\\S++ ++){4}.*[.!?]");
  private static final CharMatcher TABLE_SIGNS = CharMatcher.anyOf("\t;|\"{\u0000");

  private SideFiles() {}

  static boolean isNamedAsOne(String path) {
    return NAMES.matcher(path).matches();
  }

  /**
   * Mail programs attach pictures without an extension, and the rest of a message as ATT00001.txt.
   */
  static boolean readsAsOne(String path, Path file) throws IOException {
    if (TABLE_NAMES.matcher(path).matches()) {
      return false;
    }
    String head;
    try (InputStream in = Files.newInputStream(file)) {
      head = new String(in.readNBytes(SHORT_BYTES), ISO_8859_1);
    }
    if (ForeignFiles.isDocumentOrImage(head)) {
      return true;
    }
    String name = path.toLowerCase(Locale.ROOT);
    boolean isPage = name.endsWith(".htm") || name.endsWith(".html");
    return head.length() < SHORT_BYTES
        && (isPage ? !head.toLowerCase(Locale.ROOT).contains("<table") : isProse(head));
  }

  /**
   * Mostly sentences, in lines that no separator cuts alike. Or a line or none, without a
   * separator.
   */
  private static boolean isProse(String text) {
    List<String> lines = text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    boolean isCutAlike =
        text.contains(",")
            && lines.stream().map(CharMatcher.is(',')::countIn).distinct().count() == 1;
    int all = lines.stream().mapToInt(String::length).sum();
    int inSentences =
        lines.stream().filter(SENTENCE.asMatchPredicate()).mapToInt(String::length).sum();
    return !isCutAlike
        && TABLE_SIGNS.matchesNoneOf(text)
        && !text.stripLeading().startsWith("<")
        && (lines.size() < 2 || inSentences * 2 > all);
  }
}
