package io.sheetberg.conform.file;

import com.google.common.collect.Maps;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.MasterTables;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.plan.FilePlan;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.sheet.SheetPlanner;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.workbook.AmbiguousFileException;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.formats.Workbooks;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;

/** Turns a file into typed records, invalid records and skipped rows. Threads may share it. */
public final class FileConformer {
  private final Config config;
  private final Map<String, HeaderMatcher> matchers;
  private final Secrets secrets;
  private final MasterTables masters;
  private final Executor sheetExecutor;

  /** One that knows no master tables, and so checks no {@code references}. */
  public FileConformer(Config config, Secrets secrets, Executor sheetExecutor) {
    this(config, secrets, MasterTables.UNKNOWN, sheetExecutor);
  }

  /** The calling thread reads sheets too, so {@code sheetExecutor} may be direct or busy. */
  public FileConformer(
      Config config, Secrets secrets, MasterTables masters, Executor sheetExecutor) {
    this.masters = masters;
    this.config = config;
    this.matchers = Map.copyOf(Maps.transformValues(config.contracts(), HeaderMatcher::new));
    this.secrets = secrets;
    this.sheetExecutor = sheetExecutor;
  }

  /**
   * Plans a file, and writes its rows into {@code sinks} as it goes. A pass whose guesses prove
   * wrong is discarded and made again. Whatever is thrown, no sink is left open.
   *
   * @throws UnreadableFileException if the file is at fault; no sink has been kept
   * @throws CancellationException if the thread is interrupted, which it then still is
   */
  public FilePlan plan(Delivery delivery, KnownColumns known, SheetSink.Factory sinks) {
    if (config.unmatched() == Config.Unmatched.IGNORE
        && config.contractsFor(delivery.routedAs()).isEmpty()) {
      FileResult nothing = new FileResult(List.of(), List.of(), null, false, 0);
      return new FilePlan(delivery, known, List.of(), nothing);
    }
    try (Workbook workbook = open(delivery)) {
      return new FilePlanner(context(delivery, workbook), workbook, known, sinks)
          .plan(sheetExecutor);
    } catch (AmbiguousFileException e) {
      FileResult held = new FileResult(List.of(), List.of(), reason(delivery, e), false, 0);
      return new FilePlan(delivery, known, List.of(), held);
    } catch (UnreadableFileException e) {
      String reason = reason(delivery, e);
      throw reason.equals(e.getMessage()) ? e : new UnreadableFileException(reason);
    }
  }

  /** A parser quotes the text at which it gave up, which may be that of any column. */
  private String reason(Delivery delivery, UnreadableFileException fault) {
    String message = String.valueOf(fault.getMessage());
    return config.contractsFor(delivery.routedAs()).stream().anyMatch(Contract::withholdsCells)
        ? Messages.withoutQuotes(message)
        : message;
  }

  /** As {@link #plan}, for a caller that needs only the rows and their counts. */
  public FileResult conform(Delivery delivery, KnownColumns known, SheetSink.Factory sinks) {
    return plan(delivery, known, sinks).result();
  }

  /**
   * Reads a file again by its plan, for a caller that cannot take rows back: each sheet opens at
   * most one sink, which is discarded only if reading fails. The sinks are called on this thread
   * alone, as a Flink function needs.
   */
  public void execute(FilePlan plan, SheetSink.Factory sinks) {
    if (plan.sheets().isEmpty()) {
      return;
    }
    try (Workbook workbook = open(plan.delivery())) {
      FileContext file = context(plan.delivery(), workbook);
      FileFindings found = new FileFindings(file, plan.known());
      for (int at = 0; at < plan.sheets().size(); at++) {
        SheetPlanner sheet = new SheetPlanner(file, workbook.sheets().get(at), sinks);
        try {
          found.add(sheet.execute(plan.sheets().get(at), found.types(), found.keys()));
          sheet.keep();
        } finally {
          sheet.discard();
        }
      }
    }
  }

  /** Opens a file with the encoding and password of the contracts that match it. */
  public Workbook open(Delivery delivery) {
    List<Contract> contracts = config.contractsFor(delivery.routedAs());
    Charset encoding =
        contracts.stream()
            .map(Contract::encoding)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    String password = secrets.password(contracts);
    return Workbooks.open(
        delivery.bytes(),
        encoding != null
            ? new ReadOptions(encoding, password)
            : new ReadOptions(config.encoding(), true, password));
  }

  private FileContext context(Delivery delivery, Workbook workbook) {
    List<HeaderMatcher> matching =
        config.contractsFor(delivery.routedAs()).stream()
            .map(contract -> matchers.get(contract.table()))
            .toList();
    return FileContext.of(config, matching, delivery, workbook, masters, secrets);
  }
}
