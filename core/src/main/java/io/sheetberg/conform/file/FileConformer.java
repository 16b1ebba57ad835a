package io.sheetberg.conform.file;

import com.google.common.collect.Maps;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.workbook.ReadOptions;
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
  private final Executor sheetExecutor;

  /** The calling thread reads sheets too, so {@code sheetExecutor} may be direct or busy. */
  public FileConformer(Config config, Secrets secrets, Executor sheetExecutor) {
    this.config = config;
    this.matchers = Map.copyOf(Maps.transformValues(config.contracts(), HeaderMatcher::new));
    this.secrets = secrets;
    this.sheetExecutor = sheetExecutor;
  }

  /**
   * Reads a file into {@code sinks}. Whatever is thrown, no sink is left open.
   *
   * @throws UnreadableFileException if the file is at fault; no sink has been kept
   * @throws CancellationException if the thread is interrupted, which it then still is
   */
  public FileResult conform(Delivery delivery, KnownColumns known, SheetSink.Factory sinks) {
    List<Contract> contracts = config.contractsFor(delivery.sourceFile());
    if (contracts.isEmpty() && config.unmatched() == Config.Unmatched.IGNORE) {
      return new FileResult(List.of(), List.of(), null, false, 0);
    }
    try (Workbook workbook = open(delivery)) {
      List<HeaderMatcher> matching =
          contracts.stream().map(each -> matchers.get(each.table())).toList();
      FileContext file = FileContext.of(config, matching, delivery, workbook);
      return new FileReading(file, workbook, known, sinks, Map.of()).read(sheetExecutor);
    }
  }

  /** Opens a file with the encoding and password of the contracts that match it. */
  public Workbook open(Delivery delivery) {
    List<Contract> contracts = config.contractsFor(delivery.sourceFile());
    Charset encoding =
        contracts.stream()
            .map(Contract::encoding)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return Workbooks.open(delivery.bytes(), new ReadOptions(encoding, secrets.password(contracts)));
  }
}
