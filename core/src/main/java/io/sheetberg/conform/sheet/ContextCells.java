package io.sheetberg.conform.sheet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.re2j.Matcher;
import io.sheetberg.conform.binding.ContextCell;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.conform.sheet.LabelFinder.LabelHit;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.ColumnSource;
import io.sheetberg.layout.TableHead;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that one table's records take from outside it: cells, labels, names and titles.
 */
final class ContextCells {
  private final SheetContext context;
  private final ListMultimap<String, LabelHit> labels;
  private final TableHead head;
  private final List<TableHead> earlier;
  private final List<String> doubts = new ArrayList<>();

  /** {@code earlier} are the contract's tables before this one on the sheet. */
  ContextCells(
      SheetContext context,
      ListMultimap<String, LabelHit> labels,
      TableHead head,
      List<TableHead> earlier) {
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
  @Nullable ContextCell find(ColumnRule column) {
    if (column.source() instanceof ColumnSource.FixedCell cell) {
      Row row =
          Objects.requireNonNullElse(
              context.scan().row(cell.row()), new RowBuilder().build(cell.row()));
      return new ContextCell(
          row, row.indexOf(cell.column()), Addresses.cell(cell.row(), cell.column()));
    }
    return column.source() instanceof ColumnSource.TextSearch search
        ? search(search)
        : labelled(column);
  }

  /** Each goes on from the sheet's name. */
  List<String> doubts() {
    return doubts;
  }

  private @Nullable ContextCell search(ColumnSource.TextSearch search) {
    List<String> texts =
        switch (search.text()) {
          case PATH -> List.of(context.file().delivery().routedAs());
          case SHEET -> List.of(context.name());
          case TITLE -> titles();
        };
    for (String text : texts) {
      Matcher match = search.pattern().matcher(Normalizer.normalize(text, Normalizer.Form.NFC));
      if (match.find() && match.group(1) != null) {
        return ContextCell.ofText(match.group(1));
      }
    }
    return null;
  }

  /** The table's own from the nearest up, then those at the top of the sheet. */
  private List<String> titles() {
    List<String> titles = new ArrayList<>(Lists.reverse(head.titles()));
    if (!earlier.isEmpty()) {
      titles.addAll(Lists.reverse(earlier.get(0).titles()));
    }
    return titles;
  }

  /** Where a label stands several times with different values, each table takes its own. */
  private @Nullable ContextCell labelled(ColumnRule column) {
    List<LabelHit> hits = labels.get(column.name());
    if (values(hits) > 1) {
      hits = own(hits);
    }
    if (values(hits) > 1) {
      List<String> cells = hits.stream().map(hit -> String.valueOf(hit.value().address())).toList();
      doubts.add(
          " has different values for %s beside its label, in %s. Remove all but one, or use `cell`."
              .formatted(column.name(), Messages.list(cells)));
    }
    return hits.isEmpty() ? null : hits.get(0).value();
  }

  /** Labels head their tables if the first table has one above it. Otherwise they follow them. */
  private List<LabelHit> own(List<LabelHit> all) {
    List<LabelHit> over =
        all.stream()
            .filter(hit -> hit.column() >= head.firstColumn() && hit.column() <= head.lastColumn())
            .toList();
    List<LabelHit> hits = over.isEmpty() ? all : over;
    int top = top(head);
    int firstTop = earlier.isEmpty() ? top : top(earlier.get(0));
    if (hits.stream().noneMatch(hit -> hit.row() < firstTop)) {
      int next = labelsEnd(top);
      return hits.stream().filter(hit -> hit.row() > top && hit.row() < next).toList();
    }
    List<Integer> tops = earlier.stream().map(ContextCells::top).filter(row -> row < top).toList();
    int previous = tops.isEmpty() ? 0 : tops.get(tops.size() - 1);
    return hits.stream().filter(hit -> hit.row() > previous && hit.row() < top).toList();
  }

  /** The first row of the next table below. */
  private int labelsEnd(int top) {
    return context.scan().heads().stream()
        .mapToInt(ContextCells::top)
        .filter(row -> row > top)
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  private static int top(TableHead table) {
    return table.headerRows().isEmpty() ? Integer.MAX_VALUE : table.headerRows().get(0);
  }

  private static long values(List<LabelHit> hits) {
    return hits.stream()
        .map(hit -> CellDisplay.plain(hit.value().row(), hit.value().cell()))
        .distinct()
        .count();
  }
}
