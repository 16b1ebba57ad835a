package io.sheetberg.conform.sheet;

import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.plan.SheetPlan;
import io.sheetberg.conform.profile.SheetProfiler;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.conform.routing.TableRouter;
import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TableLayout;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass over a sheet: sends each row where its role and its table say. */
final class SheetPass implements LayoutListener {

  private static final String UNCLAIMED = "no contract claims the table at ";

  private final SheetContext context;
  private final Supplier<SheetSink> sinks;
  private final SheetPlan plan;

  /** By the table of each contract that claims the sheet. */
  private final Map<String, SheetLabels> labels = new HashMap<>();

  private boolean hasRestarted;
  private PassState state;

  /** What the pass has gathered, which is dropped when layout restarts. */
  private final class PassState {
    private final SheetSink sink = sinks.get();
    private final SheetProfiler profiler = new SheetProfiler(context, plan.formats());
    private final TableRouter router = new TableRouter(context);
    private final Map<String, KeyIndex> keys = new HashMap<>();
    private final Map<Integer, TablePass> tables = new HashMap<>();
    private final Map<Integer, Long> skipped = new HashMap<>();
    private final List<TableHead> claimed = new ArrayList<>();
    private final Redactor redactor = new Redactor(context.file().contracts());
    private SheetLabels labels = new SheetLabels();
    private int index;
    private @Nullable TablePass table;
  }

  /**
   * {@code sinks} is asked again after a restart, and then discards the sink that it gave before.
   */
  SheetPass(SheetContext context, SheetPlan plan, Supplier<SheetSink> sinks) {
    this.context = context;
    this.sinks = sinks;
    this.plan = plan;
    for (HeaderMatcher matcher : context.claim().matchers()) {
      labels.put(matcher.contract().table(), LabelFinder.find(context, matcher));
    }
    this.state = new PassState();
  }

  SheetLayout run() {
    SheetLayout layout = context.scan().run(this);
    endTable();
    return layout;
  }

  @Override
  public void restart() {
    hasRestarted = true;
    state = new PassState();
  }

  @Override
  public void table(TableHead head) {
    endTable();
    state.index = head.index();
    TableRouter.Route route = state.router.route(head);
    if (route != null) {
      Map<Integer, String> conflicts = plan.conflicts().getOrDefault(head.index(), Map.of());
      state.labels = labels.getOrDefault(route.table(), new SheetLabels());
      ContextCells cells =
          new ContextCells(context, state.labels, head, List.copyOf(state.claimed));
      state.table =
          new TablePass(
              context, head, route, cells, conflicts, state.profiler, state.keys, state.sink);
      state.tables.put(head.index(), state.table);
      if (route.contract() != null) {
        state.claimed.add(head);
      }
    }
    state.redactor.add(head, state.table == null ? null : state.table.binding());
  }

  @Override
  public void record(TableHead head, Row row, List<String> sections) {
    SharedWork.stopIfInterrupted();
    TablePass table = state.table;
    if (table == null) {
      skipped(row, SkipKind.NOTE, UNCLAIMED + corner(head));
    } else if (state.labels.isLabelRow(row.rowNumber())) {
      skipped(row, SkipKind.NOTE, "it is a label that the contract names");
    } else if (table.add(row, state.redactor.sections(sections))) {
      state.sink.seen(row, "record", "");
    } else {
      skipped(row, SkipKind.NOTE, "it has no value to unpivot");
    }
  }

  @Override
  public void skipped(Row row, SkipKind kind, String reason) {
    String role = kind.name().toLowerCase(Locale.ROOT);
    state.skipped.merge(state.index, 1L, Long::sum);
    if (state.table != null) {
      state.table.contextCells().skipped(row, kind);
    }

    if (kind == SkipKind.SECTION) {
      state.redactor.addSection(row);
    }
    if (kind == SkipKind.NOTE) {
      state.profiler.countNote(CellDisplay.content(row));
    }
    state.sink.skipped(row.rowNumber(), role, state.redactor.content(row));
    state.sink.seen(row, role, reason);
  }

  /** Whether the rows were written as the whole sheet says they should be. */
  boolean stands() {
    return conflicts().equals(plan.conflicts())
        && state.tables.values().stream().allMatch(TablePass::stands);
  }

  /** The plan with all that this pass has shown. */
  SheetPlan revisedPlan() {
    Map<Integer, Map<Integer, String>> conflicts = conflicts();
    // A new conflict splits a column in two, so the formats have to be found again.
    SheetPlan revised =
        plan.withColumns(
            conflicts.equals(plan.conflicts()) ? state.profiler.formats() : Map.of(), conflicts);
    return hasRestarted ? revised.withLayoutRestart() : revised;
  }

  private Map<Integer, Map<Integer, String>> conflicts() {
    Map<Integer, Map<Integer, String>> conflicts = new HashMap<>();
    state.tables.forEach(
        (index, table) -> {
          if (!table.disagreements().isEmpty()) {
            conflicts.put(index, table.disagreements());
          }
        });
    return conflicts;
  }

  void report(SheetLayout layout, SheetFindings found) {
    if (layout.doubt() != null) {
      found.hold(
          Messages.sheet(context.name())
              + " can be read in two ways: "
              + state.redactor.message(layout.doubt()));
    }
    for (TableLayout table : layout.tables()) {
      TableHead head = table.head();
      TablePass pass = state.tables.get(head.index());
      long skipped = state.skipped.getOrDefault(head.index(), 0L);
      if (pass == null) {
        found.passOver(UNCLAIMED + corner(head), head.headerRows(), skipped);
      } else {
        state.sink.outline(new TableReport(context, pass, table, found).write(skipped));
        for (String caution : table.cautions()) {
          String message =
              Messages.sheet(context.name())
                  + " may count an amount twice: "
                  + state.redactor.message(caution);
          found.add(CautionKind.COUNTED_TWICE.event(pass.route().table(), null, message));
        }
      }
    }
    state.sink.labelled(layout.labelledValues());
    found.addKeys(state.keys);
    context
        .sheet()
        .comments(
            comment -> {
              if (!comment.author().equals(Comment.OWN_AUTHOR) && state.redactor.shows(comment)) {
                found.countComment();
                state.sink.comment(comment);
              }
            });
  }

  private void endTable() {
    if (state.table != null) {
      state.table.end();
      state.table = null;
    }
  }

  private static String corner(TableHead head) {
    return head.headerRows().isEmpty()
        ? "column " + Addresses.letters(head.firstColumn())
        : Addresses.cell(head.headerRows().get(0), head.firstColumn());
  }
}
