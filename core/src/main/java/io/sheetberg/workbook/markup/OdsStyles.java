package io.sheetberg.workbook.markup;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.NumberFormat;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads OpenDocument styles. Writers define a style after its parent and its number format. */
final class OdsStyles implements Element {
  private static final List<String> PROPERTIES =
      List.of(
          "font-weight",
          "background-color",
          "border",
          "border-top",
          "border-bottom",
          "text-line-through-style");

  /** LibreOffice makes this much margin of each of Excel's indent levels, or a little less. */
  private static final double POINTS_AN_INDENT = 10;

  private static final Map<String, Double> POINTS =
      Map.of("pt", 1.0, "in", 72.0, "cm", 72 / 2.54, "mm", 72 / 25.4);
  private static final int LONGEST_CODE = 255;
  private static final CharMatcher NOT_LITERAL = CharMatcher.anyOf("\"%");

  private final Map<String, CellFormat> formats = new HashMap<>();
  private final Map<String, NumberFormat> numberFormats = new HashMap<>();
  private final Set<String> hiddenTables = new HashSet<>();
  private final Map<String, Boolean> strikes = new HashMap<>();
  private final Set<String> raised = new HashSet<>();
  private final Map<String, String> codes = new HashMap<>();
  private long nameCharacters;
  private int count;

  CellFormat format(String name) {
    return formats.getOrDefault(name, CellFormat.GENERAL);
  }

  /** Whether a style of text strikes it out; null if it does not say. */
  @Nullable Boolean strikes(String name) {
    return strikes.get(name);
  }

  boolean raises(String name) {
    return raised.contains(name);
  }

  boolean hidesTable(String name) {
    return hiddenTables.contains(name);
  }

  @Override
  public Element child(Tag tag) {
    String name = tag.attribute("name");
    nameCharacters += name.length();
    Limits.STYLES.check(++count);
    Limits.NAMES_LENGTH.check(nameCharacters);
    return switch (tag.name()) {
      case "style" -> style(name, tag);
      case "number-style", "currency-style", "date-style" -> numberStyle(name, "");
      case "percentage-style" -> numberStyle(name, "%");
      case "time-style" ->
          numberStyle(name, tag.attribute("truncate-on-overflow").equals("false") ? "[h]" : "");
      default -> SKIP;
    };
  }

  private Element style(String name, Tag tag) {
    if (tag.attribute("family").equals("table")) {
      return properties -> {
        if (properties.attribute("display").equals("false")) {
          hiddenTables.add(name);
        }
        return SKIP;
      };
    }
    if (tag.attribute("family").equals("text")) {
      return properties -> {
        String line = properties.attribute("text-line-through-style");
        if (!line.isEmpty()) {
          strikes.put(name, !line.equals("none"));
        }
        // "super", or how far above the line as a percentage.
        if (properties.attribute("text-position").matches("(?:super|[1-9]).*")) {
          raised.add(name);
        }
        return SKIP;
      };
    }
    if (!tag.attribute("family").equals("table-cell")) {
      return SKIP;
    }
    StyleBuilder looks = new StyleBuilder(format(tag.attribute("parent-style-name")));
    looks.numberFormat =
        numberFormats.getOrDefault(tag.attribute("data-style-name"), looks.numberFormat);
    return Element.of(
        properties -> readProperties(properties, looks), () -> formats.put(name, looks.format()));
  }

  private static Element readProperties(Tag tag, StyleBuilder looks) {
    for (String property : PROPERTIES) {
      String value = tag.attribute(property);
      if (!value.isEmpty()) {
        looks.set(property, value);
      }
    }
    String margin = tag.attribute("margin-left");
    int unit = Math.max(0, margin.length() - 2);
    Double amount = Doubles.tryParse(margin.substring(0, unit));
    if (amount != null) {
      double points = amount * POINTS.getOrDefault(margin.substring(unit), 0.0);
      looks.indent = (int) Math.max(0, Math.round(points / POINTS_AN_INDENT));
    }
    return SKIP;
  }

  /** Spells the style as Excel's format code, so that one classifier serves every format. */
  private Element numberStyle(String name, String mark) {
    StringBuilder code = new StringBuilder();
    StringBuilder positive = new StringBuilder();
    return Element.of(
        part -> {
          if (code.length() >= LONGEST_CODE) {
            return SKIP;
          }
          // A style with a map is the one for negative numbers, and names the one for positive.
          if (part.name().equals("map")
              && positive.isEmpty()
              && part.attribute("condition").contains(">")) {
            positive.append(codes.getOrDefault(part.attribute("apply-style-name"), ""));
          }
          code.append(symbols(part));
          return part.name().matches("text|currency-symbol")
              ? new TextContent()
                  .then(text -> code.append('"').append(NOT_LITERAL.removeFrom(text)).append('"'))
              : SKIP;
        },
        () -> {
          String own = code.substring(0, Math.min(code.length(), 2 * LONGEST_CODE)) + mark;
          nameCharacters += own.length();
          codes.put(name, own);
          numberFormats.put(
              name, NumberFormat.parse(positive.isEmpty() ? own : positive + ";" + own));
        });
  }

  private static String symbols(Tag part) {
    return switch (part.name()) {
      case "year", "month", "day" -> "d";
      case "hours", "minutes", "seconds" -> "h";
      case "number" -> digits(part);
      default -> "";
    };
  }

  private static String digits(Tag number) {
    int whole = Math.min(number.count("min-integer-digits", 1), LONGEST_CODE);
    int decimals = Math.min(number.count("decimal-places", -1), LONGEST_CODE);
    if (decimals < 0 && whole <= 1) {
      return "General";
    }
    return "0".repeat(Math.max(1, whole)) + (decimals > 0 ? "." + "0".repeat(decimals) : "");
  }
}
