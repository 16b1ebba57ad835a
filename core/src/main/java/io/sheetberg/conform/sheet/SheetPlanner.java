package io.sheetberg.conform.sheet;

import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.context.TableTypes;
import io.sheetberg.conform.plan.SheetPlan;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.routing.SheetClaim;
import io.sheetberg.conform.routing.SheetClaimer;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.layout.scan.SheetScan;
import io.sheetberg.workbook.Sheet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes one sheet's plan, by passing over the sheet until a pass leaves the plan as it was. */
public final class SheetPlanner {
  private final FileContext file;
  private final Sheet sheet;
  private final SheetSink.Factory sinks;

  /** What is known before any pass; each reading starts from it. */
  private @Nullable SheetPlan first;

  private @Nullable SheetPlan settled;
  private @Nullable SheetFindings findings;
  private @Nullable RelayedSink sink;
  private boolean staysOnThread;

  public SheetPlanner(FileContext file, Sheet sheet, SheetSink.Factory sinks) {
    this.file = file;
    this.sheet = new RelayedSheet(sheet, this::mayRelay);
    this.sinks = sinks;
  }

  public String name() {
    return sheet.name();
  }

  /** The plan that the last {@link #read} ended with. */
  public SheetPlan plan() {
    return Objects.requireNonNull(settled);
  }

  /** What the last {@link #read} found, or null if the sheet is still to be read. */
  public @Nullable SheetFindings findings() {
    return findings;
  }

  /** Reads the sheet, in place of any earlier reading. The arguments are not changed. */
  public SheetFindings read(TableTypes types, Map<String, KeyIndex> keys) {
    SharedWork.stopIfInterrupted();
    discard();
    SheetScan scan;
    if (first == null) {
      SheetClaimer claimer = new SheetClaimer(file, sheet);
      SheetClaim claim = claimer.claim();
      first = SheetPlan.of(name(), claim, file.period(name(), claim.contract()));
      scan = claimer.scan();
    } else {
      scan = SheetScan.of(sheet, first.claim().hints());
    }
    return read(first, context(first, scan, types, keys));
  }

  /** Reads the sheet into one sink, on this thread, by a plan that was made for the same bytes. */
  public SheetFindings execute(SheetPlan plan, TableTypes types, Map<String, KeyIndex> keys) {
    staysOnThread = true;
    SheetContext context = context(plan, SheetScan.of(sheet, plan.claim().hints()), types, keys);
    if (plan.restartsLayout()) {
      // A scan restarts only in its first run.
      new SheetPass(context, plan, () -> SheetSink.NONE).run();
    }
    return read(plan, context);
  }

  /** Forgets the last reading. With a reason, the next one passes the sheet over. */
  public void startOver(@Nullable String passedOver) {
    discard();
    findings = null;
    if (first != null && passedOver != null) {
      first = first.passOver(passedOver);
    }
  }

  public void keep() {
    SheetSink ending = sink;
    sink = null;
    if (ending != null) {
      ending.keep();
    }
  }

  /** Does nothing after {@link #keep}. */
  public void discard() {
    SheetSink ending = sink;
    sink = null;
    if (ending != null) {
      ending.discard();
    }
  }

  private SheetContext context(
      SheetPlan plan, SheetScan scan, TableTypes types, Map<String, KeyIndex> keys) {
    return new SheetContext(file, sheet, scan, plan.claim(), plan.period(), types, keys);
  }

  private SheetFindings read(SheetPlan plan, SheetContext context) {
    SheetFindings found = new SheetFindings(name(), plan.claim());
    if (plan.passedOver() != null) {
      found.passOver(plan.passedOver(), List.of(), 0);
      settled = plan;
    } else {
      settled = readTables(plan, context, found);
    }
    findings = found;
    return found;
  }

  /** A revision fixes columns for good, and a sheet has only so many, so the loop ends. */
  private SheetPlan readTables(SheetPlan start, SheetContext context, SheetFindings found) {
    SheetPlan plan = start;
    SheetPass pass;
    SheetLayout layout;
    do {
      pass = new SheetPass(context, plan, this::newSink);
      layout = pass.run();
      plan = pass.revisedPlan();
    } while (!pass.stands());

    if (layout.passedOver() == null) {
      pass.report(layout, found);
      Objects.requireNonNull(sink).finish();
      return plan;
    }
    discard();
    found.passOver(layout.passedOver(), List.of(), 0);
    if (plan.claim().contract() != null) {
      found.addRefusal(SheetClaimer.withoutTable(sheet));
    }
    return plan.passOver(layout.passedOver());
  }

  private boolean mayRelay() {
    return !staysOnThread && RelayedSheet.hasIdleCore();
  }

  private SheetSink newSink() {
    discard();
    RelayedSink opened = new RelayedSink(sinks.open(name()), this::mayRelay);
    sink = opened;
    return opened;
  }
}
