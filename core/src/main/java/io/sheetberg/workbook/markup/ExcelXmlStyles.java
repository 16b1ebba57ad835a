package io.sheetberg.workbook.markup;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.NumberFormat;
import java.util.HashMap;
import java.util.Map;

/** Reads the styles of a SpreadsheetML 2003 workbook. */
final class ExcelXmlStyles implements Element {
  private final Map<String, CellFormat> formats = new HashMap<>();
  private long idCharacters;

  CellFormat format(String id) {
    return formats.getOrDefault(id.isEmpty() ? "Default" : id, CellFormat.GENERAL);
  }

  @Override
  public Element child(Tag style) {
    String id = style.attribute("ID");
    idCharacters += id.length();
    Limits.STYLES.check(formats.size() + 1);
    Limits.NAMES_LENGTH.check(idCharacters);
    StyleBuilder looks = new StyleBuilder(format(style.attribute("Parent")));
    return Element.of(tag -> read(tag, looks), () -> formats.put(id, looks.format()));
  }

  private static Element read(Tag tag, StyleBuilder looks) {
    switch (tag.name()) {
      case "Font" -> {
        looks.bold = tag.attribute("Bold").equals("1");
        looks.struck = tag.attribute("StrikeThrough").equals("1");
      }
      case "Interior" -> looks.fill(tag.attribute("Color"));
      case "NumberFormat" -> looks.numberFormat = numberFormat(tag.attribute("Format"));
      case "Alignment" -> {
        looks.indent = tag.count("Indent", 0);
        looks.centredAcross = tag.attribute("Horizontal").equals("CenterAcrossSelection");
      }
      case "Border" -> {
        boolean drawn = !tag.attribute("LineStyle").matches("|None");
        looks.topBorder |= drawn && tag.attribute("Position").equals("Top");
        looks.bottomBorder |= drawn && tag.attribute("Position").equals("Bottom");
      }
      default -> {}
    }
    return inner -> read(inner, looks);
  }

  private static NumberFormat numberFormat(String format) {
    return NumberFormat.parse(
        switch (format) {
          case "General Date" -> "d h";
          case "Short Date", "Medium Date", "Long Date" -> "d";
          case "Short Time", "Medium Time", "Long Time" -> "h";
          case "Fixed", "Standard", "Currency", "Euro Currency" -> "0.00";
          case "Percent" -> "0.00%";
          case "Scientific", "Yes/No", "True/False", "On/Off" -> "General";
          default -> format;
        });
  }
}
