package io.sheetberg.workbook.markup;

import com.google.common.io.CharStreams;
import com.google.common.io.Closer;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.ForeignFiles;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.text.TextFile;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text file of tags: SpreadsheetML 2003, flat OpenDocument or HTML. */
public final class MarkupWorkbook {
  /** More than a bracket, with which a heading such as {@code <5 years} could start too. */
  private static final Pattern START =
      Pattern.compile(
          "(?i)\\s*+<(?:[?!]|(?:\\w++:)?(?:workbook|document|html|head|meta|link|title|style|script"
              + "|body|form|table|thead|tbody|tr|div|span|center|font|h[1-6]|p|b|br|strong|img)\\b)");

  private static final Pattern ROOT = Pattern.compile("(?<!<!--)<(?:\\w++:)?(\\w++)");
  private static final Pattern HTML = Pattern.compile("(?i)<(?:html|body|table|tr)\\b");
  private static final Pattern HTML_ROW = Pattern.compile("(?i)<tr\\b[^<>]*+>\\s*+<t[dh]\\b");
  private static final Pattern LEADING_TABLE = Pattern.compile("(?i)[^\t\",;|<]*+<[a-z]");

  private MarkupWorkbook() {}

  /** A scripted export may print a title before its first tag. */
  public static boolean recognises(TextFile text) {
    return START.matcher(text.head()).lookingAt()
        || (LEADING_TABLE.matcher(text.head()).lookingAt() && HTML_ROW.matcher(text.head()).find());
  }

  /** What it opens is left to {@code resources}. */
  public static Workbook open(TextFile text, Closer resources) throws IOException {

    Matcher first = ROOT.matcher(text.head());
    String root = first.find() ? first.group(1) : "";
    if (root.equals("Workbook")) {
      return new ExcelXml(resources).read(xml(text));
    }
    if (root.equals("document") && text.head().contains("opendocument")) {
      return OdsWorkbook.openFlat(xml(text), resources);
    }
    if (HTML.matcher(text.head()).find() || !text.head().stripLeading().startsWith("<?xml")) {
      return HtmlWorkbook.open(text);
    }
    throw ForeignFiles.refusal("XML of a kind that is not a workbook");
  }

  /** Server pages print blank lines before the declaration, where XML allows none. */
  private static Reader xml(TextFile text) throws IOException {
    Reader reader = text.reader();
    CharStreams.skipFully(reader, text.head().indexOf('<'));
    return reader;
  }

  private static final class ExcelXml implements Element {
    private final ExcelXmlStyles styles = new ExcelXmlStyles();
    private final SpooledSheets sheets;
    private DateSystem dates = DateSystem.FROM_1900;

    ExcelXml(Closer resources) {
      sheets = new SpooledSheets(resources);
    }

    Workbook read(Reader text) throws IOException {
      Repairs repairs = new Repairs();
      Tag.parse(text, root -> this, repairs);
      return sheets.workbook(dates == DateSystem.FROM_1904, repairs);
    }

    @Override
    public Element child(Tag tag) {
      dates = tag.name().equals("Date1904") ? DateSystem.FROM_1904 : dates;
      return switch (tag.name()) {
        case "ExcelWorkbook" -> this;
        case "Styles" -> styles;
        case "Worksheet" -> new ExcelXmlSheet(tag, styles, dates, sheets);
        default -> SKIP;
      };
    }
  }
}
