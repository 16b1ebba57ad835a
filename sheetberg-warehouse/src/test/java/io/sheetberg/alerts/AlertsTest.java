package io.sheetberg.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.catalog.WarehouseSpec;
import io.sheetberg.load.Loader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsTest {
  private final List<String> sent = new ArrayList<>();
  private Instant now = Instant.EPOCH;
  private Warehouse warehouse;

  @BeforeEach
  void open(@TempDir Path root) {
    warehouse = Warehouse.create(new WarehouseSpec(root.toString(), Map.of(), "finance"));
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void aBackfillSendsDigestsAndNoCellValue() {
    Alerts alerts = alerts();
    record("type_conflict");
    record("type_conflict");
    alerts.whenBusy();
    assertThat(sent).isEmpty();
    now = now.plus(Duration.ofMinutes(16));
    alerts.whenBusy();
    record("totals_mismatch");
    alerts.whenIdle();
    assertThat(sent)
        .singleElement()
        .asString()
        .contains("type_conflict in loans.balance: 2", "generation between 1 and 2")
        .doesNotContain("Private");
    now = now.plus(Duration.ofMinutes(6));
    alerts.whenIdle();
    assertThat(sent.get(1)).startsWith("1 totals_mismatch\n").contains("between 3 and 3");
  }

  @Test
  void aDigestIsSentAgainOnlyIfItMayNotHaveGoneOut() {
    record("type_conflict");
    Alerts failing =
        new Alerts(
            warehouse,
            (subject, message) -> {
              throw new IllegalStateException("SNS is down");
            },
            () -> now);
    assertThatThrownBy(failing::send).hasMessage("SNS is down");
    alerts().send();
    record("file_replaced");
    alerts().send();
    assertThat(sent).singleElement().asString().startsWith("1 type_conflict\n");
  }

  private Alerts alerts() {
    return new Alerts(warehouse, (subject, message) -> sent.add(message), () -> now);
  }

  private void record(String kind) {
    try (Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      Event event = new Event(kind, "loans", "balance", "B2 is \"Private\"");
      coordinator.load(Config.EMPTY, List.of(), List.of(event));
    }
  }
}
