package io.sheetberg.health;

import io.sheetberg.conform.result.CautionKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that could change a sum, and holds now.
 *
 * @param periods the {@code source_period}s that it bears on; empty if none or all
 * @param message the cause and the fix. It may quote cells, so it is never sent in an alert.
 * @param otherTables further tables whose sums it bears on. It is listed once, under {@code table}.
 */
public record Caution(
    CautionKind kind,
    @Nullable String table,
    List<String> periods,
    @Nullable String file,
    String message,
    List<String> otherTables) {

  public Caution(
      CautionKind kind,
      @Nullable String table,
      List<String> periods,
      @Nullable String file,
      String message) {
    this(kind, table, periods, file, message, List.of());
  }

  /** A caution about a whole table. */
  public static Caution of(CautionKind kind, String table, String message) {
    return new Caution(kind, table, List.of(), null, message);
  }

  /** Groups cautions, the gravest kind first. */
  public static Map<CautionKind, List<Caution>> byKind(List<Caution> cautions) {
    return cautions.stream()
        .collect(Collectors.groupingBy(Caution::kind, TreeMap::new, Collectors.toList()));
  }

  /** Every table that it bears on. */
  public List<String> tables() {
    return Stream.concat(Stream.ofNullable(table), otherTables.stream()).toList();
  }

  /** The table and the file. Empty if there are none, or the message starts with them. */
  public String place() {
    String place =
        table == null || file == null
            ? Objects.toString(file, Objects.toString(table, ""))
            : table + ", " + file;
    return message.startsWith(place + " ") ? "" : place;
  }

  /** The place and the message, as one line. */
  public String text() {
    return place().isEmpty() ? message : place() + ": " + message;
  }
}
