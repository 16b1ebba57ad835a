package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.layout.TableFinder.Part;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells tables of data from text that is merely laid out in columns. */
final class Prose {
  private static final int FEW = 8;

  private Prose() {}

  /** Why a whole sheet holds no data, or null if it does. */
  static @Nullable String passOver(String sheet, List<Part> parts) {
    List<Table> tables = parts.stream().map(Part::table).filter(Objects::nonNull).toList();
    List<Line> lines = parts.stream().flatMap(part -> part.lines().stream()).toList();
    if (lines.isEmpty()) {
      return "the sheet is empty";
    }
    boolean titled =
        lines.stream()
            .limit(FEW + 4)
            .anyMatch(
                line -> !line.isRecord() && line.isLone() && Phrases.CONTENTS.isIn(line.text(0)));
    boolean amounts = tables.stream().anyMatch(Prose::hasAmounts);
    if (!amounts
        && (Phrases.CONTENTS.isIn(sheet)
            || titled
            || (!tables.isEmpty() && tables.stream().allMatch(Prose::listsTables)))) {
      return "a cover or a list of contents";
    }
    boolean explains =
        (Phrases.EXPLANATION.isIn(sheet.strip())
                || (lines.get(0).skip() != null && Phrases.EXPLANATION.isIn(lines.get(0).text(0))))
            && tables.stream().noneMatch(Prose::isRegister);
    if (!amounts && (explains || tables.stream().allMatch(table -> isText(table, sheet)))) {
      return "notes, with no table";
    }
    return null;
  }

  /** Turns what is only a preamble or a key to a real table into titles and notes. */
  static List<Part> demote(List<Part> parts, @Nullable Table open) {
    int real = 0;
    while (real < parts.size() && isAside(parts.get(real).table())) {
      real++;
    }
    if (real == parts.size() && open == null) {
      return parts;
    }
    int first = real;
    return IntStream.range(0, parts.size())
        .mapToObj(
            at ->
                isAside(parts.get(at).table())
                    ? asText(parts.get(at), at < first ? SkipKind.TITLE : SkipKind.NOTE)
                    : parts.get(at))
        .toList();
  }

  private static Part asText(Part part, SkipKind kind) {
    part.lines().forEach(line -> line.skip(kind, "it belongs to no table"));
    return new Part(null, part.lines());
  }

  private static boolean isAside(@Nullable Table table) {
    if (table == null) {
      return true;
    }
    List<Line> records = records(table);
    boolean narrow = table.records().usual().length <= 2;
    boolean headed = !table.header().lines().isEmpty();
    boolean plain = table.header().lines().stream().noneMatch(Line::isBold);
    boolean figures = table.records().measures().length > 0;
    return records.isEmpty()
        || table.records().usual().length < 2 && !figures
        || (records.size() <= FEW
            && (narrow ? !headed || (!figures && plain) : !headed && records.size() < 5))
        || (narrow && !hasAmounts(table) && isWordy(records));
  }

  private static List<Line> records(Table table) {
    return table.lines().stream().filter(Line::isRecord).toList();
  }

  /** Whether a table has a column of figures that are more than the numbers of notes or pages. */
  private static boolean hasAmounts(Table table) {
    Profile profile = table.records();
    int first = IntStream.range(1, profile.width()).filter(profile::isUsed).findFirst().orElse(0);
    return profile.lines() > 1
        && IntStream.of(profile.measures())
            .filter(
                column -> column > first && profile.isUsual(column) && !profile.holdsYears(column))
            .anyMatch(
                column ->
                    table.header().levels(column).stream().noneMatch(Phrases.REFERENCE::isIn));
  }

  /** Whether a table is wide or dated, as a list of records is and a page of notes is not. */
  private static boolean isRegister(Table table) {
    Profile profile = table.records();
    return profile.lines() > FEW && IntStream.of(profile.usual()).anyMatch(profile::isDated);
  }

  private static boolean listsTables(Table table) {
    List<Line> header = table.header().lines();
    if (!header.isEmpty()
        && header.get(0).size() > 1
        && Phrases.CONTENTS_HEADER.isIn(header.get(0).text(0) + "|" + header.get(0).text(1))) {
      return true;
    }
    List<Line> records = records(table);
    return records.stream()
                .filter(
                    line ->
                        Phrases.TABLE_NUMBER.isIn(line.text(0))
                            && line.size() > 1
                            && line.text(1).length() > 20)
                .count()
            * 2
        > records.size();
  }

  /** Whether a table without amounts is only sentences, or a few lines among many. */
  private static boolean isText(Table table, String sheet) {
    List<Line> records = records(table);
    long around = table.lines().stream().filter(line -> line.skip() != null).count();
    boolean headed = !table.header().lines().isEmpty();
    boolean narrow = table.records().usual().length <= 2 && table.header().columns().size() <= 2;
    if (records.isEmpty()) {
      return narrow && (around > 0 || (table.header().columns().size() < 2 && !sheet.isEmpty()))
          || around > FEW;
    }
    if (sheet.isEmpty() && around == 0) {
      return false;
    }
    boolean list = table.records().usual().length < 2 && table.header().columns().size() < 2;
    return narrow
        && (around > Math.max(2, records.size())
            || (!headed && around > 0 && records.size() < FEW)
            || (list && records.size() < 3 && around > 0)
            || (isWordy(records)
                && (list
                    ? records.size() < 5 * FEW
                    : around > 0 && table.header().lines().stream().noneMatch(Line::isBold))));
  }

  private static boolean isWordy(List<Line> records) {
    long prose =
        records.stream()
            .filter(line -> line.kind(line.size() - 1) == Kind.TEXT)
            .filter(
                line -> Phrases.isProse(line.text(line.size() - 1)) || line.text(0).endsWith(":"))
            .count();
    return prose * 2 > records.size();
  }
}
