package io.sheetberg.workbook.text;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.text.FieldSplitter.SplitRecord;
import io.sheetberg.workbook.text.TextLine.Quoting;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses a text file from its first record that breaks RFC 4180. It goes a line at a time, so a
 * stray quote cannot swallow the records below it.
 */
final class LenientParser {
  private static final int MOST_LINES_IN_FIELD = 100;

  private final MeteredReader characters;
  private final BufferedReader lines;
  private final Dialect dialect;
  private final LineBuilder builder;
  private final Deque<String> unread = new ArrayDeque<>();
  private FieldSplitter splitter;

  LenientParser(MeteredReader characters, Dialect dialect, LineBuilder builder) {
    this.characters = characters;
    this.lines = new BufferedReader(characters);
    this.dialect = dialect;
    this.splitter = dialect.splitter();
    this.builder = builder;
  }

  /** Lines count from 1. */
  void parse(long firstLine, Consumer<TextLine> records) throws IOException {
    long number = 0;
    for (String line = next(); line != null; line = next()) {
      if (++number >= firstLine) {
        records.accept(record(line));
      }
    }
  }

  private TextLine record(String line) throws IOException {
    SplitRecord split = unwrapped(split(line));
    SplitRecord whole = split.quoting() == Quoting.UNCLOSED ? continued(line) : null;
    SplitRecord chosen = whole != null ? whole : split;
    int column = 0;
    for (String field : chosen.fields()) {
      builder.add(++column, field);
    }
    return builder.build(column, chosen.quoted(), chosen.quoting(), whole != null ? null : line);
  }

  /** Splits with the way of escaping that has worked last, unless only the other works here. */
  private SplitRecord split(String text) {
    SplitRecord split = splitter.split(text);
    if (fits(split) || text.indexOf('\\') < 0) {
      return split;
    }
    FieldSplitter other = splitter.withBackslashes(!splitter.hasBackslashes());
    SplitRecord second = other.split(text);
    if (fits(second)) {
      splitter = other;
      return second;
    }
    return split;
  }

  /** Excel saves a line in quotes when it has taken all of it for one cell. */
  private SplitRecord unwrapped(SplitRecord split) {
    List<String> fields = split.fields();
    if (split.quoted() != 1 || fields.size() > 1 || !builder.hasExpectation()) {
      return split;
    }
    SplitRecord inner = splitter.split(fields.get(0));
    boolean isProse = inner.fields().stream().skip(1).allMatch(field -> field.startsWith(" "));
    return fits(inner) && !isProse ? inner : split;
  }

  /** The record with the further lines that close its quote, or null if none do. */
  private @Nullable SplitRecord continued(String first) throws IOException {
    List<String> taken = new ArrayList<>();
    StringBuilder text = new StringBuilder(first);
    while (taken.size() < MOST_LINES_IN_FIELD && text.length() <= Limits.CELL_LENGTH.maximum()) {
      String line = next();
      if (line == null) {
        break;
      }
      taken.add(line);
      text.append('\n').append(line);
      SplitRecord split = line.indexOf(splitter.quote()) < 0 ? null : split(text.toString());
      if (split != null && split.quoting() != Quoting.UNCLOSED) {
        if (fits(split) && !holdsRecords(split.fields())) {
          return split;
        }
        break;
      }
    }
    for (int at = taken.size() - 1; at >= 0; at--) {
      unread.push(taken.get(at));
    }
    return null;
  }

  private boolean holdsRecords(List<String> fields) {
    return IntStream.range(0, fields.size())
        .anyMatch(at -> builder.holdsRecords(at + 1, fields.get(at), splitter.separator()));
  }

  private boolean fits(SplitRecord split) {
    return split.quoting() == Quoting.REGULAR && builder.isExpected(split.fields().size());
  }

  private @Nullable String next() throws IOException {
    characters.endItem();
    String line = unread.isEmpty() ? lines.readLine() : unread.pop();
    return line == null ? null : dialect.trim(line);
  }
}
