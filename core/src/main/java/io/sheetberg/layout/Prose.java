package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.layout.TableFinder.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells tables of data from text that is merely laid out in columns. */
final class Prose {
  private static final int FEW = 8;
  private static final int PAGE = 40;

  private Prose() {}

  /** Why a whole sheet holds no data, or null if it does. A column of amounts is always data. */
  static @Nullable String passOver(String sheet, List<Part> parts) {
    List<Table> tables = parts.stream().map(Part::table).filter(Objects::nonNull).toList();
    if (parts.isEmpty()) {
      return "the sheet is empty";
    }
    if (tables.stream().anyMatch(Prose::hasAmounts)) {
      return null;
    }
    List<Line> top = parts.stream().flatMap(part -> part.lines().stream()).limit(FEW + 4).toList();
    if (Phrases.CONTENTS.isIn(sheet)
        || top.stream().anyMatch(line -> isTitle(line, Phrases.CONTENTS))
        || (!tables.isEmpty() && tables.stream().allMatch(Prose::listsTables))) {
      return "a cover or a list of contents";
    }
    boolean explains =
        Phrases.EXPLANATION.isIn(sheet.strip()) || isTitle(top.get(0), Phrases.EXPLANATION);
    boolean notes =
        tables.stream().allMatch(table -> (explains && !isRegister(table)) || isText(table, sheet));
    return notes ? "notes, with no table" : null;
  }

  private static boolean isTitle(Line line, Phrases phrase) {
    return line.skip() != null && line.isLone() && phrase.isIn(line.text(0));
  }

  /**
   * Turns what is only a preamble or a key to a real table into titles and notes.
   *
   * @param streamed a table that is too large to be among the parts
   */
  static List<Part> demote(List<Part> parts, @Nullable Table streamed) {
    if (streamed == null && parts.stream().allMatch(Prose::isAside)) {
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
    Table table = part.table();
    if (table == null || table.isStreamed()) {
      return table == null;
    }
    List<Line> records = records(table);
    boolean figures = table.records().measures().length > 0;
    if (records.isEmpty() || (table.records().isList() && !figures)) {
      return true;
    }
    if (!isNarrow(table)) {
      return !isHeaded(table) && records.size() <= FEW / 2;
    }
    boolean settings = !isHeaded(table) || (!figures && !hasBoldHeader(table));
    return records.size() <= FEW
        ? settings || isWordy(table)
        : records.size() < PAGE && isWordy(table);
  }

  private static List<Line> records(Table table) {
    return table.lines().stream().filter(Line::isRecord).toList();
  }

  private static boolean isNarrow(Table table) {
    return table.records().usual().length <= 2 && table.header().columns().size() <= 2;
  }

  private static boolean isHeaded(Table table) {
    return !table.header().lines().isEmpty();
  }

  private static boolean hasBoldHeader(Table table) {
    return table.header().lines().stream().anyMatch(Line::isBold);
  }

  /** Whether a table has a column of figures that are more than the numbers of notes or pages. */
  private static boolean hasAmounts(Table table) {
    Profile profile = table.records();
    int first = IntStream.range(1, profile.width()).filter(profile::isUsed).findFirst().orElse(0);
    return profile.lines() > 1
        && IntStream.of(profile.measures())
            .filter(column -> column > first && profile.isUsual(column))
            .filter(column -> !profile.holdsYears(column))
            .mapToObj(table.header()::levels)
            .anyMatch(levels -> levels.stream().noneMatch(Phrases.REFERENCE::isIn));
  }

  /** Whether a table is a dated list of records, which a page of notes is not. */
  private static boolean isRegister(Table table) {
    Profile profile = table.records();
    return profile.lines() > FEW && IntStream.of(profile.usual()).anyMatch(profile::isDated);
  }

  private static boolean listsTables(Table table) {
    if (table.header().lines().stream()
        .filter(line -> !line.isLone())
        .anyMatch(line -> Phrases.CONTENTS_HEADER.isIn(line.text(0) + "|" + line.text(1)))) {
      return true;
    }
    List<Line> records = records(table);
    long entries =
        records.stream()
            .filter(line -> !line.isLone() && line.text(1).length() > 20)
            .filter(line -> Phrases.TABLE_NUMBER.isIn(line.text(0)))
            .count();
    return entries * 2 > records.size();
  }

  /** Whether a table without amounts is only sentences, or a few lines among many. */
  private static boolean isText(Table table, String sheet) {
    int records = records(table).size();
    long around = table.lines().stream().filter(line -> line.skip() != null).count();
    // A text file has no tabs, and so no tab of notes.
    if (around == 0 && sheet.isEmpty()) {
      return false;
    }
    if (!isNarrow(table)) {
      return records == 0 && (around > FEW || !isHeaded(table));
    }
    if (table.records().isList() && table.header().columns().size() < 2) {
      return records < (around > 0 ? 3 : 1)
          || around > records
          || (records < PAGE && isWordy(table));
    }
    return around > 0
        && (around > Math.max(2, records)
            || (!isHeaded(table) && records < FEW)
            || (records < PAGE && !hasBoldHeader(table) && isWordy(table)));
  }

  private static boolean isWordy(Table table) {
    List<Line> records = records(table);
    long prose =
        records.stream()
            .filter(line -> line.kind(line.size() - 1) == Kind.TEXT)
            .filter(
                line -> Phrases.isProse(line.text(line.size() - 1)) || line.text(0).endsWith(":"))
            .count();
    return prose * 2 > records.size();
  }
}
