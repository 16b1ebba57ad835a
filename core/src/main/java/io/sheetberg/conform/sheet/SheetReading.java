package io.sheetberg.conform.sheet;

import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.context.TableTypes;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.routing.SheetClaim;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.values.Period;
import io.sheetberg.workbook.Sheet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Passes over one sheet until a pass's guesses hold for the whole of it. */
public final class SheetReading {
  private final FileContext file;
  private final Sheet sheet;
  private final SheetSink.Factory sinks;
  private final @Nullable String summary;
  private @Nullable SheetSink sink;
  private @Nullable SheetFindings findings;

  /** {@code summary} is the reason for passing the sheet over, if it adds up others. */
  public SheetReading(
      FileContext file, Sheet sheet, SheetSink.Factory sinks, @Nullable String summary) {
    this.summary = summary;
    this.file = file;
    this.sheet = sheet;
    this.sinks = sinks;
  }

  /** What the last {@link #read} found. */
  public @Nullable SheetFindings findings() {
    return findings;
  }

  /** Reads the sheet, in place of any earlier reading. The arguments are not changed. */
  public SheetFindings read(TableTypes types, Map<String, KeyIndex> keys) {
    SharedWork.stopIfInterrupted();
    discard();
    SheetClaim claim = new SheetClaim(sheet, file.matchersFor(sheet.name()));
    SheetFindings found = new SheetFindings(sheet.name(), claim);
    String passedOver = summary != null ? summary : claim.passedOver(file.config().unmatched());
    if (passedOver != null) {
      found.passOver(passedOver, List.of(), 0);
    } else {
      Period period = file.period(sheet.name(), claim.contract());
      readTables(new SheetContext(file, sheet, claim, period, types, keys), found);
    }
    findings = found;
    return found;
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

  private void readTables(SheetContext context, SheetFindings found) {
    SheetPass pass = new SheetPass(context, this::newSink, RereadHints.NONE);
    SheetLayout layout = pass.run();
    // Each lesson is final, and a sheet has only so many columns to learn about, so this ends.
    for (RereadHints lessons = pass.lessons(); lessons != null; lessons = pass.lessons()) {
      pass = new SheetPass(context, this::newSink, lessons);
      layout = pass.run();
    }
    if (layout.passedOver() != null) {
      discard();
      found.passOver(layout.passedOver(), List.of(), 0);
      if (context.claim().contract() != null) {
        found.addRefusal(SheetClaim.withoutTable(sheet));
      }
    } else {
      pass.report(layout, found);
    }
  }

  private SheetSink newSink() {
    discard();
    SheetSink opened = sinks.open(sheet.name());
    sink = opened;
    return opened;
  }
}
