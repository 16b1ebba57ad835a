package io.sheetberg.report;

import static io.sheetberg.terminal.TerminalText.number;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.contract.Config;
import io.sheetberg.health.Overview;
import io.sheetberg.health.TableOverview;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.store.Store;
import io.sheetberg.values.Period;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;

/** Writes a warehouse's state as one self-contained HTML page, with workbooks for senders. */
public final class HtmlReport {
  public static final String PAGE = "index.html";

  /** The folders beside the page, in which files are written and removed. */
  public static final List<String> FOLDERS = List.of(SenderCopies.MARKED, SenderCopies.LISTED);

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm 'UTC'", Locale.US).withZone(ZoneOffset.UTC);

  private final Warehouse warehouse;
  private final Config config;
  private final Secrets secrets;
  private final List<FileEntry> entries = new ArrayList<>();
  private final WarehouseStatus status;
  private final Overview overview;

  public HtmlReport(Warehouse warehouse, Config config, Secrets secrets) {
    this.warehouse = warehouse;
    this.config = config;
    this.secrets = secrets;
    this.status = WarehouseStatus.read(warehouse, config, entries::add);
    entries.sort(Comparator.comparing(FileEntry::path));
    this.overview = status.overview();
  }

  /** Returns the number of workbooks for senders. */
  public int write(Store out) {
    SenderCopies copies = new SenderCopies(warehouse, config, secrets, out);
    copies.update(entries);
    Document document = shell();
    Element page = document.body().appendElement("main");
    heading(page);
    attention(page);
    CautionList.draw(page, status.cautions());
    copies.draw(page);
    history(page);
    errors(page);
    TotalsChecks totals = new TotalsChecks(entries);
    totals.draw(page);
    FileConformer conformer = new FileConformer(config, secrets, Runnable::run);
    new DoubtfulSheets(warehouse, config, conformer, overview.needingAttention(), totals.misses())
        .draw(page);
    out.write(PAGE, document.outerHtml().getBytes(UTF_8));
    return copies.count();
  }

  private static Document shell() {
    String style = style();
    String hash =
        Base64.getEncoder().encodeToString(Hashing.sha256().hashString(style, UTF_8).asBytes());
    Document document = Document.createShell("");
    document.outputSettings().prettyPrint(false);
    document.prependChild(new DocumentType("html", "", ""));
    document.expectFirst("html").attr("lang", "en");
    Element head = document.head();
    head.appendElement("meta").attr("charset", "utf-8");
    head.appendElement("meta")
        .attr("http-equiv", "Content-Security-Policy")
        .attr(
            "content",
            "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-"
                + hash
                + "'");
    head.appendElement("meta")
        .attr("name", "viewport")
        .attr("content", "width=device-width, initial-scale=1");
    document.title("Sheetberg report");
    head.appendElement("style").appendChild(new DataNode(style));
    return document;
  }

  /** Without carriage returns, which a browser drops before it checks the policy's hash. */
  private static String style() {
    try {
      return Resources.toString(Resources.getResource(HtmlReport.class, "report.css"), UTF_8)
          .replace("\r", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void heading(Element page) {
    Element header = page.appendElement("header");
    Html.add(header, "h1", "", "Sheetberg report");
    Html.add(
        header, "p", "lead", "Database " + config.database() + ", " + TIME.format(Instant.now()));
    Element tiles = Html.add(page, "div", "tiles");
    List<TableOverview> tables = overview.tables();
    tile(tiles, "files loaded", files(FileStatus.LOADED), "");
    tile(tiles, "valid rows", tables.stream().mapToLong(TableOverview::rowsValid).sum(), "");
    tile(
        tiles, "invalid rows", tables.stream().mapToLong(TableOverview::rowsInvalid).sum(), "warn");
    long cautions = status.cautions().stream().filter(c -> !c.kind().isWaitingFile()).count();
    tile(tiles, "cautions", cautions, "warn");
    tile(tiles, "files held", files(FileStatus.HELD), "warn");
    tile(tiles, "files failed", files(FileStatus.FAILED), "alarm");
  }

  private static void tile(Element tiles, String label, long count, String ifAny) {
    Element tile = Html.add(tiles, "div", count > 0 ? ifAny : "");
    Html.add(tile, "b", "", number(count));
    Html.add(tile, "span", "", label);
  }

  private int files(FileStatus status) {
    return overview.files().getOrDefault(status, 0);
  }

  private void attention(Element page) {
    List<FileEntry> waiting = overview.needingAttention();
    if (!waiting.isEmpty()) {
      Element section =
          Html.section(page, "Waiting for a person", "These versions have loaded no rows.");
      Element body = Html.table(section, "list", List.of("file", "status", "cause and fix"));
      for (FileEntry entry : waiting.subList(0, Math.min(waiting.size(), Html.MOST_ROWS))) {
        Element row = Html.row(body, entry.path());
        Html.badge(row, entry.status().toString());
        Html.add(row, "td", "", Objects.toString(entry.verdict().reason(), ""));
      }
      Html.rest(section, waiting.size(), Html.MOST_ROWS, "; `sheetberg status` lists them all");
    }
  }

  private void history(Element page) {
    Timeline timeline = new Timeline(overview);
    ColumnDrift drift = new ColumnDrift();
    new AuditReader(warehouse)
        .coverage(
            sheet -> {
              timeline.add(sheet);
              Period period = timeline.period(sheet.period());
              if (period != null && sheet.valid() > 0) {
                drift.add(sheet.table(), period, sheet.columns());
              }
            });
    timeline.addCautions(status.cautions());
    TimelineView view = new TimelineView(timeline);
    view.grid(page);
    view.charts(page);
    drift.draw(page);
  }

  private void errors(Element page) {
    ErrorCounts errors = new ErrorCounts();
    for (TableOverview table : overview.tables()) {
      if (table.rowsInvalid() > 0) {
        new AuditReader(warehouse).faults(table.name(), fault -> errors.add(table.name(), fault));
      }
    }
    errors.draw(page);
  }
}
