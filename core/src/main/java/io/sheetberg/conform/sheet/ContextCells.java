package io.sheetberg.conform.sheet;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.sheetberg.conform.binding.ContextCell;
import io.sheetberg.conform.binding.ContextValue;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.ColumnSource;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.TableHead;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that one table's records take from outside it: cells, labels, names and titles.
 */
final class ContextCells {
  private static final int MOST_TITLES = 20;

  private final SheetContext context;
  private final SheetLabels labels;
  private final TableHead head;
  private final List<TableHead> earlier;
  private final List<String> doubts = new ArrayList<>();
  private final Map<ColumnSource.TextSearch, ContextValue> fromTitles = new HashMap<>();
  private final Deque<String> sinceLastRecord = new ArrayDeque<>();

  /** {@code earlier} are the contract's tables before this one on the sheet. */
  ContextCells(SheetContext context, SheetLabels labels, TableHead head, List<TableHead> earlier) {
    this.context = context;
    this.labels = labels;
    this.head = head;
    this.earlier = earlier;
  }

  /** What a source that gave no value was looking for. */
  static String lack(ColumnSource source) {
    if (source instanceof ColumnSource.TextSearch search) {
      return "its %s does not match %s"
          .formatted(search.text().name().toLowerCase(Locale.ROOT), search.pattern());
    }
    return source instanceof ColumnSource.BesideLabel beside
        ? "no value stands beside the label " + Messages.quote(beside.labels().get(0).toString())
        : "its cell is empty";
  }

  /** Null if nothing gives the column a value. */
  @Nullable ContextValue find(ColumnRule column) {
    if (column.source() instanceof ColumnSource.FixedCell cell) {
      Row row =
          Objects.requireNonNullElse(
              context.scan().row(cell.row()), new RowBuilder().build(cell.row()));
      return ContextValue.of(
          new ContextCell(
              row, row.indexOf(cell.column()), Addresses.cell(cell.row(), cell.column())));
    }
    ContextValue value =
        column.source() instanceof ColumnSource.TextSearch search
            ? search(search)
            : labelled(column);
    return value.isFound() ? value : null;
  }

  /** Takes the rows between the table's records. The texts above a repeated header are titles. */
  void skipped(Row row, SkipKind kind) {
    if (fromTitles.isEmpty() || kind == SkipKind.TOTAL) {
      return;
    }
    if (kind != SkipKind.REPEATED_HEADER) {
      sinceLastRecord.addFirst(asTitle(row));
      if (sinceLastRecord.size() > MOST_TITLES) {
        sinceLastRecord.removeLast();
      }
      return;
    }
    fromTitles.forEach(
        (search, value) -> {
          ContextCell cell = firstMatch(search, sinceLastRecord);
          if (!cell.isEmpty()) {
            value.setFrom(row.rowNumber(), cell);
          }
        });
  }

  /** A record of one cell may yet turn out to be the title of the next block. */
  void record(Row row) {
    if (!fromTitles.isEmpty()) {
      sinceLastRecord.clear();
      if (row.size() == 1) {
        sinceLastRecord.add(asTitle(row));
      }
    }
  }

  /** Spelt as {@link TableHead#titles} are. */
  private static String asTitle(Row row) {
    List<String> texts =
        IntStream.range(0, row.size())
            .filter(cell -> !row.isBlank(cell) && !row.isMergeCopy(cell))
            .mapToObj(cell -> row.asText(cell).strip())
            .toList();
    return texts.size() == 2
        ? CharMatcher.anyOf(": ").trimTrailingFrom(texts.get(0)) + ": " + texts.get(1)
        : String.join(" ", texts);
  }

  /** Each goes on from the sheet's name. */
  List<String> doubts() {
    return doubts;
  }

  private ContextValue search(ColumnSource.TextSearch search) {
    List<String> texts =
        switch (search.text()) {
          case PATH -> List.of(context.file().delivery().routedAs());
          case SHEET -> List.of(context.name());
          case TITLE -> titles();
        };
    ContextValue value = ContextValue.of(firstMatch(search, texts));
    if (search.text() == ColumnSource.SearchedText.TITLE) {
      fromTitles.put(search, value);
    }
    return value;
  }

  private static ContextCell firstMatch(ColumnSource.TextSearch search, Iterable<String> texts) {
    for (String text : texts) {
      Optional<String> found = search.findIn(text);
      if (found.isPresent()) {
        return ContextCell.ofText(found.get());
      }
    }
    return ContextCell.EMPTY;
  }

  /** The table's own from the nearest up, then those at the top of the sheet. */
  private List<String> titles() {
    List<String> titles = new ArrayList<>(Lists.reverse(head.titles()));
    if (!earlier.isEmpty()) {
      titles.addAll(Lists.reverse(earlier.get(0).titles()));
    }
    return titles;
  }

  private ContextValue labelled(ColumnRule column) {
    return labels.valueFor(
        column.name(),
        head,
        cells ->
            doubts.add(
                " has different values for %s beside its label, in %s. Remove all but one, or use `cell`."
                    .formatted(column.name(), cells)));
  }
}
