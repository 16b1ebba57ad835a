package io.sheetberg.workbook.markup;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;

/** Reads one OpenDocument table. Empty rows and cells are only counted, however often repeated. */
final class OdsTable implements Element {
  /** Older writers store a failed formula as the number 0, and show its error. */
  private static final Pattern SHOWN_ERROR = Pattern.compile("#[A-Z][A-Z/0]+[!?]?|Err:\\d+");

  private static final Pattern REFERENCE_MARKS = Pattern.compile("^\\w+:(?==)|\\[\\.|(?<=:)\\.|]");

  private final OdsStyles styles;
  private final SpooledSheets sheets;
  private final LongConsumer repeats;
  private final RowBuilder builder = new RowBuilder();
  private final TextContent content;

  /** The default style of each run of columns, by its first. */
  private final NavigableMap<Long, CellFormat> columnFormats = new TreeMap<>();

  private long describedColumns;
  private long row = 1;
  private long column;
  private long characters;

  OdsTable(OdsStyles styles, SpooledSheets sheets, LongConsumer repeats) {
    this.styles = styles;
    this.sheets = sheets;
    this.content =
        new TextContent(
            span -> styles.strikes(span.attribute("style-name")),
            span -> styles.raises(span.attribute("style-name")));
    this.repeats = repeats;
    columnFormats.put(1L, CellFormat.GENERAL);
  }

  @Override
  public Element child(Tag tag) {
    return switch (tag.name()) {
      case "table-row" -> readRow(tag);
      case "table-column" -> readColumn(tag);
      case "table-rows", "table-row-group", "table-header-rows" -> this;
      case "table-columns", "table-column-group", "table-header-columns" -> this;
      default -> SKIP;
    };
  }

  private Element readColumn(Tag tag) {
    if (describedColumns < Limits.COLUMNS.maximum()) {
      columnFormats.put(
          describedColumns + 1, styles.format(tag.attribute("default-cell-style-name")));
      describedColumns += tag.count("number-columns-repeated", 1);
      columnFormats.put(describedColumns + 1, CellFormat.GENERAL);
    }
    return SKIP;
  }

  private Element readRow(Tag tag) {
    int count = Math.max(1, tag.count("number-rows-repeated", 1));
    String rowStyle = tag.attribute("default-cell-style-name");
    column = 1;
    characters = 0;
    return Element.of(
        cell -> cell.name().endsWith("table-cell") ? new OdsCell(cell, rowStyle) : SKIP,
        () -> {
          if (!builder.isEmpty()) {
            Row built = builder.build((int) row);
            repeats.accept((count - 1L) * (built.size() + characters / 64));
            sheets.add(built, count);
          }
          row += count;
        });
  }

  private void checkPlace(int width) {
    Limits.ROWS.check(row);
    Limits.COLUMNS.check(column - 1 + width);
  }

  private final class OdsCell implements Element {
    private final int count;
    private final String style;
    private final String type;
    private final String stored;
    private final String formula;

    OdsCell(Tag tag, String rowStyle) {
      count = Math.max(1, tag.count("number-columns-repeated", 1));
      String ownStyle = tag.attribute("style-name");
      style = ownStyle.isEmpty() ? rowStyle : ownStyle;
      type = tag.attribute("value-type");
      formula = tag.attribute("formula");
      stored =
          tag.attribute(
              switch (type) {
                case "float", "percentage", "currency" -> "value";
                case "date" -> "date-value";
                case "time" -> "time-value";
                case "boolean" -> "boolean-value";
                default -> "string-value";
              });
      int height = tag.count("number-rows-spanned", 1);
      int width = tag.count("number-columns-spanned", 1);
      if (height > 1 || width > 1) {
        checkPlace(1);
        sheets.span((int) row, (int) column, height, width);
      }
    }

    @Override
    public Element child(Tag tag) {
      return switch (tag.name()) {
        case "p", "h" -> paragraph();
        // Not this element itself, whose end would then come twice.
        case "list", "list-item" -> inner -> child(inner);
        case "annotation" -> readComment();
        default -> SKIP;
      };
    }

    private Element paragraph() {
      if (!content.hasParagraph()) {
        content.startCell(format().style().struck());
      }
      return content.paragraph();
    }

    private CellFormat format() {
      return style.isEmpty() ? columnFormats.floorEntry(column).getValue() : styles.format(style);
    }

    private Element readComment() {
      checkPlace(1);
      TextContent author = new TextContent();
      TextContent text = new TextContent();
      return Element.of(
          tag ->
              switch (tag.name()) {
                case "creator" -> author;
                case "p" -> text.paragraph();
                default -> SKIP;
              },
          () -> sheets.add(new Comment((int) row, (int) column, author.take(), text.take())));
    }

    @Override
    public void end() {
      if (content.hasParagraph() || !stored.isEmpty() || !formula.isEmpty()) {
        CellFormat format = format();
        StoredValue value = value(format.numberType());
        if (!value.isEmpty()) {
          add(value, format);
        }
      }
      column += count;
    }

    private StoredValue value(CellType shownType) {
      boolean unsaved = type.isEmpty() && !content.hasParagraph() && !formula.isEmpty();
      String shown = content.take();
      if (unsaved) {
        return StoredValue.ofText(CellType.UNSAVED, plainFormula());
      }
      boolean mayHaveFailed = !formula.isEmpty() && (stored.isEmpty() || !type.equals("string"));
      if (type.equals("error") || (mayHaveFailed && SHOWN_ERROR.matcher(shown).matches())) {
        return StoredValue.ofText(CellType.ERROR, shown.isEmpty() ? "#VALUE!" : shown);
      }
      return switch (stored.isEmpty() ? "" : type) {
        case "float", "percentage", "currency" -> StoredValue.ofNumber(stored);
        case "date" -> StoredValue.ofDate(stored, shownType);
        case "time" -> StoredValue.ofDuration(stored, shownType);
        case "boolean" -> StoredValue.ofTruth(stored);
        default -> StoredValue.ofText(CellType.TEXT, stored.isEmpty() ? shown : stored);
      };
    }

    private void add(StoredValue value, CellFormat format) {
      checkPlace(count);
      int first = (int) column;
      long length = value.text() == null ? 0 : value.text().length();
      characters += length * count;
      Limits.CELL_LENGTH.check(length, (int) row, first);
      Limits.ROW_LENGTH.check(characters, (int) row, first);
      repeats.accept((count - 1) * (1 + length / 64));
      Formula kind = formula.isEmpty() ? Formula.NONE : Formula.OTHER;
      if (formula.contains("SU")) {
        kind = Formula.of(plainFormula(), first);
      }
      for (int copy = 0; copy < count; copy++) {
        value.addTo(
            builder, first + copy, stored.isEmpty() ? content.runs() : null, format.style(), kind);
      }
    }

    /** {@code of:=SUM([.B2:.B9];[.B11])} is {@code =SUM(B2:B9,B11)}. */
    private String plainFormula() {
      return REFERENCE_MARKS.matcher(formula).replaceAll("").replace(';', ',');
    }
  }
}
