package io.sheetberg.lake.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.ledger.DiscoveryStates;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.FileTask;
import io.sheetberg.load.Loader;
import io.sheetberg.store.Store;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Commits through Iceberg's own REST server. Such a server applies a commit's changes to the table
 * as it is then, and checks only what the commit asserts.
 */
class RestCatalogTest {
  @TempDir private Path root;
  private final Map<String, Runnable> beforeCommitTo = new ConcurrentHashMap<>();
  private Server server;
  private Warehouse behindServer;
  private Warehouse warehouse;

  @BeforeEach
  void start() throws Exception {
    String lake = root.resolve("lake").toString();
    behindServer = Warehouse.create(new WarehouseSpec(lake, Map.of(), "unused"));
    ServletContextHandler servlets = new ServletContextHandler();
    servlets.addServlet(
        new RESTCatalogServlet(new RESTCatalogAdapter(behindServer.catalog())) {
          @Override
          protected void doPost(HttpServletRequest request, HttpServletResponse response)
              throws IOException {
            Runnable other = beforeCommitTo.remove(request.getRequestURI().replaceAll(".*/", ""));
            if (other != null) {
              other.run();
            }
            super.doPost(request, response);
          }
        },
        "/*");
    server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server.setHandler(servlets);
    server.start();
    Map<String, String> catalog = Map.of("type", "rest", "uri", server.getURI().toString());
    warehouse = Warehouse.create(new WarehouseSpec(lake, catalog, "finance"));
  }

  @AfterEach
  void stop() throws Exception {
    warehouse.close();
    server.stop();
    behindServer.close();
  }

  @Test
  void aFileIsLoadedAndThenCorrectedWithANewColumn() throws IOException {
    commit(read("item,amount\npen,1\nink,2\n"));
    commit(read("item,amount,note\npen,3,late\n"));
    assertThat(sales("item")).containsExactly("pen");
    assertThat(sales("note")).containsExactly("late");
    assertThat(warehouse.tableNames()).contains("sales", "sales_invalid", Journal.LEDGER);
  }

  @Test
  void aCommitThatAnotherJobMakesFirstIsMadeOnce() throws IOException {
    commit(read("item,amount\npen,1\n"));
    Bundle second = read("item,amount\npen,1\nink,2\n");
    beforeCommitTo.put("sales", this::tell);
    commit(second);
    assertThat(beforeCommitTo).isEmpty();
    assertThat(sales("item")).containsExactlyInAnyOrder("pen", "ink");
  }

  @Test
  void aCommitIsPlannedAgainAfterAnotherEnginesDelete() throws IOException {
    commit(read("item,amount\npen,1\n"));
    Bundle second = read("item,amount\nink,2\n");
    Table sales = warehouse.table("sales").orElseThrow();
    beforeCommitTo.put(
        "sales", () -> sales.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit());
    commit(second);
    assertThat(beforeCommitTo).isEmpty();
    assertThat(sales("item")).containsExactly("ink");
  }

  @Test
  void aStaleCommitWithoutRowsDoesNotSetTheGenerationBack() throws IOException {
    commit(read("item,amount\npen,1\n"));
    beforeCommitTo.put(Journal.LEDGER, this::tell);
    tell();
    assertThat(beforeCommitTo).isEmpty();
    assertThat(Journal.generation(warehouse, warehouse.table(Journal.LEDGER))).isEqualTo(3);
  }

  private Bundle read(String content) throws IOException {
    Path landing = Files.createDirectories(root.resolve("landing"));
    String path = "Sales 2025-01.csv";
    Files.writeString(landing.resolve(path), content);
    try (Store store = Store.at(landing.toString());
        DiscoveryStates marks = new DiscoveryStates();
        Loader loader = new Loader(warehouse)) {
      marks.refresh(warehouse);
      long basedOn = marks.of(path).generation();
      FileTask task =
          new FileTask(
              landing.toString(), store.find(path).orElseThrow(), path, false, basedOn, "", 0);
      return loader.readDelivered(Config.EMPTY, List.of(task));
    }
  }

  private void commit(Bundle bundle) {
    commit(List.of(bundle), List.of());
  }

  private void commit(List<Bundle> bundles, List<Event> notices) {
    try (Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      coordinator.load(Config.EMPTY, bundles, notices);
    }
  }

  /** Another job finishes any open commit, and then makes one that changes no row of the ledger. */
  private void tell() {
    commit(List.of(), List.of(new Event("config_rejected", null, null, "Broken")));
  }

  private List<String> sales(String column) throws IOException {
    List<String> values = new ArrayList<>();
    try (CloseableIterable<Record> rows =
        IcebergGenerics.read(warehouse.table("sales").orElseThrow()).build()) {
      rows.forEach(row -> values.add(String.valueOf(row.getField(column))));
    }
    return values;
  }
}
