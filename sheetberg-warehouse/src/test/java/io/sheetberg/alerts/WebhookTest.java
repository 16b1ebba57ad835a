package io.sheetberg.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.AlertTargets;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.catalog.WarehouseSpec;
import io.sheetberg.load.Loader;
import io.sheetberg.support.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookTest {
  private static final AlertTargets TARGETS = new AlertTargets(null, "CHAT", null);

  @Test
  void aRefusedDigestIsSentAgainAndItsAddressIsNeverShown(@TempDir Path root) throws IOException {
    List<JsonNode> posts = new CopyOnWriteArrayList<>();
    List<String> notices = new ArrayList<>();
    HttpServer chat =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    chat.createContext(
        "/hooks/s3cret",
        exchange -> {
          posts.add(Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class));
          exchange.sendResponseHeaders(posts.size() == 1 ? 503 : 200, -1);
          exchange.close();
        });
    chat.start();
    String address = "http://127.0.0.1:" + chat.getAddress().getPort() + "/hooks/s3cret";
    try (Warehouse warehouse =
            Warehouse.create(new WarehouseSpec(root.toString(), Map.of(), "fin"));
        Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      List<Event> events =
          List.of(
              new Event("type_conflict", "loans", "balance", "B2 is \"Private\""),
              new Event("file_late", "sales", "region", "No file from <!channel> for 2025-02."));
      coordinator.load(Config.EMPTY, List.of(), events);
      Optional<Webhook> webhook = Webhook.of(TARGETS, Map.of("CHAT", address)::get);
      Alerts alerts =
          Alerts.of(warehouse, null, webhook, InstantSource.system(), notices::add).orElseThrow();
      for (int attempt = 0; attempt < 3; attempt++) {
        alerts.send();
      }
    } finally {
      chat.stop(0);
    }
    assertThat(notices).singleElement().asString().contains("503").doesNotContain("s3cret", "127.");
    assertThat(posts).hasSize(2);
    assertThat(posts.get(1).get("text").asText())
        .contains("type_conflict in loans.balance: 1", "from &lt;!channel&gt; for 2025-02")
        .doesNotContain("Private");
  }

  @Test
  void aMissingOrWrongAddressIsAnErrorThatDoesNotQuoteIt() {
    assertThatThrownBy(() -> Webhook.of(TARGETS, name -> null))
        .hasMessageStartingWith("The environment variable CHAT is not set.");
    assertThatThrownBy(() -> Webhook.of(TARGETS, name -> "chat example/s3cret"))
        .hasMessageContaining("does not hold an https:// address")
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  @Test
  void teamsGetsACardOfPlainLines() {
    byte[] body = Webhook.body("prod-1.westus.logic.azure.com", "Held", "[a](b).csv\n");
    JsonNode card = Json.read(body, JsonNode.class).at("/attachments/0/content");
    assertThat(card.get("type").asText()).isEqualTo("AdaptiveCard");
    assertThat(card.findValuesAsText("text")).containsExactly("Held", "[a](b).csv");
    assertThat(new String(body, UTF_8)).contains("TextRun");
  }
}
