package io.sheetberg.layout.scan;

import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.scan.TableFinder.Part;
import io.sheetberg.layout.words.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells tables of data from text that is merely laid out in columns. */
final class TextSheets {
  private static final int FEW = 8;
  private static final int PAGE = 40;

  private TextSheets() {}

  /** Why a whole sheet holds no data, or null if it does. A column of amounts is always data. */
  static @Nullable String passOver(String sheet, List<Part> parts) {
    List<OpenTable> tables = tables(parts);
    if (parts.isEmpty()) {
      return "the sheet is empty";
    }
    if (tables.stream().anyMatch(TextSheets::hasAmounts)) {
      return null;
    }
    List<Line> top = parts.stream().flatMap(part -> part.lines().stream()).limit(FEW + 4).toList();
    if (Phrase.CONTENTS.isIn(sheet)
        || top.stream().anyMatch(line -> isTitle(line, Phrase.CONTENTS))
        || (!tables.isEmpty() && tables.stream().allMatch(TextSheets::listsTables))) {
      return "a cover or a list of contents";
    }
    boolean explains =
        Phrase.EXPLANATION.isIn(sheet.strip()) || isTitle(top.get(0), Phrase.EXPLANATION);
    boolean notes =
        tables.stream().allMatch(table -> (explains && !isRegister(table)) || isText(table, sheet));
    return notes ? "notes, with no table" : null;
  }

  static List<OpenTable> tables(List<Part> parts) {
    return parts.stream().map(Part::table).filter(Objects::nonNull).toList();
  }

  /** Whether a sheet's name or its first line says that it is a cover or a page of notes. */
  static boolean isNamedAsText(String sheet, List<Line> lines) {
    return Stream.concat(
            Stream.of(sheet.strip()), lines.stream().limit(1).map(line -> line.text(0)))
        .anyMatch(name -> Phrase.CONTENTS.isIn(name) || Phrase.EXPLANATION.isIn(name));
  }

  private static boolean isTitle(Line line, Phrase phrase) {
    return line.skip() != null && line.isLone() && phrase.isIn(line.text(0));
  }

  /**
   * Turns what is only a preamble or a key to a real table into titles and notes.
   *
   * @param streamed a table that is too large to be among the parts
   */
  static List<Part> demote(List<Part> parts, @Nullable OpenTable streamed) {
    if (streamed == null && parts.stream().allMatch(TextSheets::isAside)) {
      return parts;
    }
    List<Part> kept = new ArrayList<>();
    SkipKind kind = SkipKind.TITLE;
    for (Part part : parts) {
      if (isAside(part)) {
        for (Line line : part.lines()) {
          line.skip(kind, "it belongs to no table");
        }
        kept.add(new Part(null, part.lines()));
      } else {
        kind = SkipKind.NOTE;
        kept.add(part);
      }
    }
    return kept;
  }

  private static boolean isAside(Part part) {
    OpenTable table = part.table();
    if (table == null || table.isStreamed()) {
      return table == null;
    }
    List<Line> records = records(table);
    boolean figures = table.records.measures().length > 0;
    if (records.isEmpty() || (table.records.isList() && !figures)) {
      return true;
    }
    if (!isNarrow(table)) {
      return !isHeaded(table) && records.size() <= FEW / 2;
    }
    boolean amounts =
        figures
            && records.size() > 1
            && records.stream().noneMatch(line -> line.count(Kind.TEXT) > 1);
    boolean settings = !isHeaded(table) || (!amounts && !hasBoldHeader(table));
    return records.size() <= FEW
        ? settings || isWordy(table)
        : records.size() < PAGE && isWordy(table);
  }

  private static List<Line> records(OpenTable table) {
    return table.lines.stream().filter(Line::isRecord).toList();
  }

  private static boolean isNarrow(OpenTable table) {
    return table.records.usual().length <= 2 && table.top.header().columns().size() <= 2;
  }

  private static boolean isHeaded(OpenTable table) {
    return !table.top.header().lines().isEmpty();
  }

  private static boolean hasBoldHeader(OpenTable table) {
    return table.top.header().lines().stream().anyMatch(Line::isBold);
  }

  /** Whether a table has a column of figures that are more than the numbers of notes or pages. */
  private static boolean hasAmounts(OpenTable table) {
    RecordProfile profile = table.records;
    int first = IntStream.range(1, profile.width()).filter(profile::isUsed).findFirst().orElse(0);
    return profile.lines() > 1
        && IntStream.of(profile.measures())
            .filter(column -> column > first && profile.isUsual(column))
            .filter(column -> !profile.holdsYears(column))
            .mapToObj(table.top.header()::levels)
            .anyMatch(levels -> levels.stream().noneMatch(Phrase.REFERENCE::isIn));
  }

  /** Whether a table is a dated list of records, which a page of notes is not. */
  private static boolean isRegister(OpenTable table) {
    RecordProfile profile = table.records;
    return profile.lines() > FEW && IntStream.of(profile.usual()).anyMatch(profile::isDated);
  }

  private static boolean listsTables(OpenTable table) {
    if (table.top.header().lines().stream()
        .filter(line -> !line.isLone())
        .anyMatch(line -> Phrase.CONTENTS_HEADER.isIn(line.text(0) + "|" + line.text(1)))) {
      return true;
    }
    List<Line> records = records(table);
    long entries =
        records.stream()
            .filter(line -> !line.isLone() && line.text(1).length() > 20)
            .filter(line -> Phrase.TABLE_NUMBER.isIn(line.text(0)))
            .count();
    return entries * 2 > records.size();
  }

  /** Whether a table without amounts is only sentences, or a few lines among many. */
  private static boolean isText(OpenTable table, String sheet) {
    int records = records(table).size();
    long around = table.lines.stream().filter(line -> line.skip() != null).count();
    // A text file has no tabs, and so no tab of notes.
    if (around == 0 && sheet.isEmpty()) {
      return false;
    }
    if (!isNarrow(table)) {
      return records == 0 && (around > FEW || !isHeaded(table));
    }
    if (table.records.isList() && table.top.header().columns().size() < 2) {
      return records < (around > 0 ? 3 : 1)
          || around > records
          || (records < PAGE && isWordy(table));
    }
    return around > 0
        && (around > Math.max(2, records)
            || (!isHeaded(table) && records < FEW)
            || (records < PAGE && !hasBoldHeader(table) && isWordy(table)));
  }

  private static boolean isWordy(OpenTable table) {
    List<Line> records = records(table);
    long prose =
        records.stream()
            .filter(line -> line.kind(line.size() - 1) == Kind.TEXT)
            .filter(
                line -> Phrase.isProse(line.text(line.size() - 1)) || line.text(0).endsWith(":"))
            .count();
    return prose * 2 > records.size();
  }
}
