package io.sheetberg.layout.scan;

import com.google.common.collect.Iterables;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.scan.TableFinder.Part;
import io.sheetberg.layout.words.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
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
    if (parts.isEmpty() || Items.any(tables, TextSheets::hasAmounts)) {
      return parts.isEmpty() ? "the sheet is empty" : null;
    }
    List<Line> top = parts.stream().flatMap(part -> part.lines().stream()).limit(FEW + 4).toList();
    boolean lists = !tables.isEmpty() && Items.all(tables, TextSheets::listsTables);
    if (lists || isNamed(sheet, top, Phrase.CONTENTS)) {
      return "a cover or a list of contents";
    }
    boolean explains = isNamed(sheet, top.subList(0, 1), Phrase.EXPLANATION);
    Predicate<OpenTable> notes = it -> (explains && !isRegister(it.records)) || isText(it, sheet);
    return Items.all(tables, notes) ? "notes, with no table" : null;
  }

  /** A dated list of records is no page of notes. */
  private static boolean isRegister(RecordProfile records) {
    return records.lines > FEW && IntStream.of(records.usual).anyMatch(records::isDated);
  }

  static List<OpenTable> tables(List<Part> parts) {
    return parts.stream().map(Part::table).filter(Objects::nonNull).toList();
  }

  /** Whether a sheet's name or its first line says that it is a cover or a page of notes. */
  static boolean isNamedAsText(String sheet, List<Line> lines) {
    return Stream.of(sheet.strip(), lines.isEmpty() ? "" : lines.get(0).text(0))
        .anyMatch(name -> Phrase.CONTENTS.isIn(name) || Phrase.EXPLANATION.isIn(name));
  }

  private static boolean isNamed(String sheet, List<Line> top, Phrase phrase) {
    Predicate<Line> title = line -> line.skip != null && line.isLone() && line.opensWith(phrase);
    return phrase.isIn(sheet.strip()) || Items.any(top, title);
  }

  /** Makes titles and notes of the preambles and keys to a real table, here or still to come. */
  static List<Part> demote(List<Part> parts, boolean toCome) {
    int first = Iterables.indexOf(parts, part -> !isAside(part.table()));
    List<Part> kept = new ArrayList<>(parts);
    for (int at = 0; at < parts.size() && (toCome || first >= 0); at++) {
      if (isAside(parts.get(at).table())) {
        SkipKind kind = first < 0 || at < first ? SkipKind.TITLE : SkipKind.NOTE;
        kept.set(at, Part.outside(parts.get(at).lines(), kind));
      }
    }
    return kept;
  }

  private static boolean isAside(@Nullable OpenTable table) {
    if (table == null || table.streamed) {
      return table == null;
    }
    List<Line> records = records(table);
    List<Line> header = table.header.lines;
    boolean figures = table.records.measures.length > 0;
    if (records.isEmpty() || (table.records.list && !figures)) {
      return true;
    } else if (!isNarrow(table)) {
      return header.isEmpty() && records.size() <= FEW / 2;
    }
    boolean amounts =
        figures && records.size() > 1 && Items.all(records, it -> it.count(Kind.TEXT) < 2);
    boolean settings = header.isEmpty() || (!amounts && !Items.any(header, Line::isBold));
    return (records.size() <= FEW && settings) || isWordy(records);
  }

  private static List<Line> records(OpenTable table) {
    return Items.filter(table.lines, Line::isRecord);
  }

  private static boolean isNarrow(OpenTable table) {
    return table.records.usual.length <= 2 && table.header.columns.size() <= 2;
  }

  /** Whether a table has a column of figures that are more than the numbers of notes or pages. */
  private static boolean hasAmounts(OpenTable table) {
    RecordProfile profile = table.records;
    int first = IntStream.range(1, profile.width()).filter(profile::isUsed).findFirst().orElse(0);
    IntPredicate full = at -> at > first && profile.isUsual(at) && !profile.holdsYears(at);
    IntPredicate refers = at -> table.header.says(at, Phrase.REFERENCE);
    return profile.lines > 1 && IntStream.of(profile.measures).anyMatch(full.and(refers.negate()));
  }

  private static boolean listsTables(OpenTable table) {
    Predicate<Line> heading = it -> Phrase.CONTENTS_HEADER.isIn(it.text(0) + "|" + it.text(1));
    Predicate<Line> entry = it -> it.text(1).length() > 20 && it.opensWith(Phrase.TABLE_NUMBER);
    return Items.any(Items.wide(table.header.lines), heading)
        || Items.count(Items.wide(records(table)), entry) * 2 > records(table).size();
  }

  /** Whether a table without amounts is only sentences, or a few lines among many. */
  private static boolean isText(OpenTable table, String sheet) {
    List<Line> header = table.header.lines;
    int records = records(table).size();
    int around = Items.count(table.lines, line -> line.skip != null);
    boolean wordy = isWordy(records(table));
    // A text file has no tabs, and so no tab of notes.
    if (around == 0 && sheet.isEmpty()) {
      return false;
    } else if (!isNarrow(table)) {
      return records == 0 && (around > FEW || header.isEmpty());
    } else if (table.records.list && table.header.columns.size() < 2) {
      return records < (around > 0 ? 3 : 1) || around > records || wordy;
    }
    boolean plain =
        header.isEmpty() ? records < FEW || wordy : wordy && !Items.any(header, Line::isBold);
    return around > 0 && (around > Math.max(2, records) || plain);
  }

  /** Whether some records are less than a page, and mostly sentences or settings. */
  private static boolean isWordy(List<Line> records) {
    Predicate<Line> prose = line -> Phrase.PROSE.isIn(line.text(line.size() - 1));
    Predicate<Line> setting = line -> line.isText(line.size() - 1) && line.text(0).endsWith(":");
    return records.size() < PAGE && Items.count(records, prose.or(setting)) * 2 > records.size();
  }
}
