package io.sheetberg.workbook.markup;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.RowBuilder;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads one worksheet of SpreadsheetML 2003, which Excel calls XML Spreadsheet. */
final class ExcelXmlSheet implements Element {
  private static final Pattern REFERENCE =
      Pattern.compile("\\bR(?:\\[-?\\d+]|\\d*)C(?:\\[(-?\\d{1,5})]|(\\d{1,5}))?");

  private final ExcelXmlStyles styles;
  private final SpooledSheets sheets;
  private final DateSystem dates;
  private final String name;
  private final RowBuilder builder = new RowBuilder();
  private final TextContent content =
      new TextContent(
          tag -> tag.name().equals("S") ? Boolean.TRUE : null, tag -> tag.name().equals("Sup"));
  private boolean hidden;
  private int row;
  private int column;
  private long characters;

  ExcelXmlSheet(Tag worksheet, ExcelXmlStyles styles, DateSystem dates, SpooledSheets sheets) {
    this.styles = styles;
    this.dates = dates;
    this.sheets = sheets;
    name = worksheet.attribute("Name");
  }

  @Override
  public Element child(Tag tag) {
    return switch (tag.name()) {
      // Not this element itself, whose end would then come twice.
      case "Table", "WorksheetOptions" -> inner -> child(inner);
      case "Row" -> readRow(tag);
      case "Visible" -> content.then(state -> hidden = !state.strip().equals("SheetVisible"));
      default -> SKIP;
    };
  }

  @Override
  public void end() {
    sheets.endSheet(name, hidden);
  }

  private Element readRow(Tag tag) {
    row = advance(row, tag);
    column = 0;
    characters = 0;
    String rowStyle = tag.attribute("StyleID");
    int span = tag.count("Span", 0);
    return Element.of(
        cell -> cell.name().equals("Cell") ? new CellElement(cell, rowStyle) : SKIP,
        () -> {
          sheets.add(builder.build(row), 1);
          row += span;
        });
  }

  /** A row or cell is next to the last, unless it says where it is. */
  private int advance(int last, Tag tag) {
    Limits.ROWS.check(last + 1L);
    int index = tag.count("Index", last + 1);
    if (index <= last) {
      throw FaultClassifier.damaged(
          "sheet \"" + name + "\" has cells out of order after row " + row);
    }
    return index;
  }

  private final class CellElement implements Element {
    private final int own;
    private final CellFormat format;
    private final String formula;
    private boolean hasData;

    CellElement(Tag tag, String rowStyle) {
      own = advance(column, tag);
      int across = tag.count("MergeAcross", 0);
      column = own + across;
      Limits.COLUMNS.check(column);
      sheets.span(row, own, tag.count("MergeDown", 0) + 1, across + 1);
      String style = tag.attribute("StyleID");
      format = styles.format(style.isEmpty() ? rowStyle : style);
      formula = tag.attribute("Formula");
    }

    @Override
    public Element child(Tag tag) {
      if (tag.name().equals("Data")) {
        hasData = true;
        content.startCell(false);
        String type = tag.attribute("Type");
        return content.then(text -> add(value(type, text)));
      }
      String author = tag.attribute("Author");
      return tag.name().equals("Comment")
          ? data -> content.then(text -> sheets.add(new Comment(row, own, author, text)))
          : SKIP;
    }

    @Override
    public void end() {
      if (!hasData && !formula.isEmpty()) {
        add(StoredValue.ofText(CellType.UNSAVED, formula));
      }
    }

    private StoredValue value(String type, String text) {
      return switch (type) {
        case "Number" -> StoredValue.ofNumber(text);
        case "DateTime" -> StoredValue.ofDate(text.strip(), format.numberType());
        case "Boolean" -> StoredValue.ofTruth(text.strip());
        case "Error" -> StoredValue.ofText(CellType.ERROR, text);
        default -> StoredValue.ofText(CellType.TEXT, text);
      };
    }

    private void add(StoredValue value) {
      Formula kind = formula.isEmpty() ? Formula.NONE : Formula.OTHER;
      if (formula.contains("SU")) {
        kind = Formula.of(REFERENCE.matcher(formula).replaceAll(this::address), own);
      }
      if (value.text() == null && value.type() == CellType.NUMBER) {
        dates.addNumber(builder, own, value.number(), format, kind);
      } else if (!value.isEmpty()) {
        characters += value.text() == null ? 0 : value.text().length();
        Limits.ROW_LENGTH.check(characters, row, own);
        value.addTo(builder, own, hasData ? content.runs() : null, format.style(), kind);
      }
    }

    /** An R1C1 reference as A1. Its row does not matter to the classifier. */
    private String address(MatchResult reference) {
      int offset = reference.group(1) == null ? 0 : Integer.parseInt(reference.group(1));
      int target = reference.group(2) == null ? own + offset : Integer.parseInt(reference.group(2));
      return Addresses.cell(1, target);
    }
  }
}
