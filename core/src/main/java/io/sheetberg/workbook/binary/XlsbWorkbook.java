package io.sheetberg.workbook.binary;

import com.google.common.io.Closer;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.FileSheet;
import io.sheetberg.workbook.FileWorkbook;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.RowOrder;
import io.sheetberg.workbook.SharedStrings;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.zip.Relationship;
import io.sheetberg.workbook.zip.ZipPackage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** An xlsb file. Record layouts follow [MS-XLSB]. */
public final class XlsbWorkbook {
  private static final int SHARED_TEXT = 19;
  private static final int FONT = 43;
  private static final int FORMAT = 44;
  private static final int FILL = 45;
  private static final int BORDER = 46;
  private static final int STYLE = 47;
  private static final int PROPERTIES = 153;
  private static final int TAB = 156;
  private static final int CELL_STYLES_START = 617;
  private static final int CELL_STYLES_END = 618;
  private static final int AUTHOR = 632;
  private static final int COMMENT = 635;
  private static final int COMMENT_TEXT = 637;

  private final ZipPackage zip;
  private final SharedStrings strings = new SharedStrings();
  private final StyleTable styles = new StyleTable();
  private final Map<String, Relationship> links = new HashMap<>();
  private final Set<String> sheetParts = new HashSet<>();
  private final List<Sheet> sheets = new ArrayList<>();
  private DateSystem dates = DateSystem.FROM_1900;
  private boolean inCellStyles;
  private long nameBytes;

  private XlsbWorkbook(ZipPackage zip) {
    this.zip = zip;
  }

  /** What it opens beside the package is left to {@code resources}. */
  public static Workbook open(ZipPackage zip, String part, Closer resources) throws IOException {
    XlsbWorkbook workbook = new XlsbWorkbook(zip);
    resources.register(workbook.strings::close);
    List<Relationship> links = zip.relationships(part);
    links.forEach(link -> workbook.links.put(link.id(), link));
    XlsbPart.walk(zip, part, workbook::readContents);
    if (workbook.sheets.isEmpty()) {
      throw FaultClassifier.damaged("the workbook has no sheets");
    }
    workbook.walkLinked(links, "styles", workbook::readStyles);
    workbook.walkLinked(links, "sharedStrings", workbook::readStrings);
    workbook.styles.finish();
    return new FileWorkbook(
        workbook.sheets, workbook.dates == DateSystem.FROM_1904, zip.repairs()::list, () -> {});
  }

  private void walkLinked(List<Relationship> from, String type, ObjIntConsumer<ByteBuffer> reader)
      throws IOException {
    Optional<String> part = Relationship.firstPart(from, type);
    if (part.isPresent()) {
      XlsbPart.walk(zip, part.get(), reader);
    }
  }

  private void readContents(ByteBuffer data, int id) {
    if (id == PROPERTIES && (data.get() & 1) != 0) {
      dates = DateSystem.FROM_1904;
    } else if (id == TAB) {
      nameBytes += data.remaining();
      Limits.NAMES_LENGTH.check(nameBytes);
      sheets.add(readTab(data));
      Limits.SHEETS.check(sheets.size());
    }
  }

  private Sheet readTab(ByteBuffer data) {
    boolean hidden = data.getInt(0) != 0;
    String linkId = XlsbPart.text(data.position(8));
    String name = XlsbPart.text(data);
    Relationship link = links.get(linkId);
    if (link == null && !linkId.isEmpty()) {
      throw FaultClassifier.damaged("the workbook does not say where sheet \"" + name + "\" is");
    }
    if (link == null || !link.type().equalsIgnoreCase("worksheet")) {
      return FileSheet.chart(name, hidden);
    }
    if (!sheetParts.add(link.part())) {
      throw ZipPackage.damaged(link.part(), "stands for two sheets");
    }
    return new FileSheet(
        name,
        Sheet.Kind.GRID,
        hidden,
        rows -> {
          RowOrder order = new RowOrder(rows);
          XlsbCells cells = new XlsbCells(new BinaryCells(strings, dates, order::add), styles);
          XlsbPart.walk(zip, link.part(), cells::read);
          List<CellRange> merges = cells.finish();
          order.finish();
          return merges;
        },
        comments -> walkLinked(zip.relationships(link.part()), "comments", new Notes(comments)));
  }

  private void readStrings(ByteBuffer data, int id) {
    if (id == SHARED_TEXT) {
      strings.add(XlsbPart.richText(data), XlsbPart.runs(data, 0, styles));
    }
  }

  private void readStyles(ByteBuffer data, int id) {
    switch (id) {
      case FORMAT -> styles.addFormat(data.getChar(), XlsbPart.text(data));
      case FONT -> styles.addFont(data.getChar(4), data.get(2), data.limit() > 6 ? data.get(6) : 0);
      case FILL -> styles.addFill(isWhite(data) ? 0 : data.getInt(0));
      case BORDER -> styles.addBorder(data.get(1), data.get(11));
      case CELL_STYLES_START, CELL_STYLES_END -> inCellStyles = id == CELL_STYLES_START;
      case STYLE -> {
        if (inCellStyles) {
          styles.addStyle(
              data.getChar(4),
              data.getChar(2),
              data.getChar(6),
              data.getChar(8),
              data.get(11) & 0xFF,
              data.get(12) & 7);
        }
      }
      default -> {}
    }
  }

  /** A colour is its kind, an index, a tint and then red, green and blue. */
  private static boolean isWhite(ByteBuffer fill) {
    boolean indexed = fill.get(4) >> 1 == 1;
    return indexed
        ? fill.get(5) == StyleTable.WHITE_INDEX
        : (fill.getInt(8) & 0xFFFFFF) == 0xFFFFFF && fill.getShort(6) >= 0;
  }

  /** Joins each comment's text to the record before it, which places it. */
  private static final class Notes implements ObjIntConsumer<ByteBuffer> {
    private final Consumer<Comment> comments;
    private final List<String> authors = new ArrayList<>();
    private long authorCharacters;
    private int author;
    private int row;
    private int column;

    Notes(Consumer<Comment> comments) {
      this.comments = comments;
    }

    @Override
    public void accept(ByteBuffer data, int id) {
      if (id == AUTHOR) {
        authorCharacters += Long.BYTES + data.remaining();
        Limits.NAMES_LENGTH.check(authorCharacters);
        authors.add(XlsbPart.text(data));
      } else if (id == COMMENT) {
        author = data.getInt(0);
        row = data.getInt(4) + 1;
        column = data.getInt(12) + 1;
      } else if (id == COMMENT_TEXT && row > 0 && column > 0) {
        String name = author >= 0 && author < authors.size() ? authors.get(author) : "";
        comments.accept(new Comment(row, column, name, XlsbPart.richText(data)));
      }
    }
  }
}
