package io.sheetberg.alerts;

import io.sheetberg.aws.SnsTopic;
import io.sheetberg.contract.AlertTargets;
import io.sheetberg.health.Caution;
import io.sheetberg.lake.catalog.Warehouse;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends digests to the topic and the webhook. Each keeps its own record of what it has had, so one
 * that is down neither silences the other nor makes it repeat itself. For one thread.
 */
public final class Alerts {
  private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);
  private static final String TOPIC = "alerted";
  private static final String WEBHOOK = "alerted-webhook";

  private final List<AlertChannel> channels;
  private final Consumer<String> notices;

  /** With one publisher, which takes a subject and a message, in the topic's place. */
  public Alerts(Warehouse warehouse, BiConsumer<String, String> publisher, InstantSource clock) {
    this(List.of(new AlertChannel(warehouse, TOPIC, publisher, clock)), notice -> {});
  }

  private Alerts(List<AlertChannel> channels, Consumer<String> notices) {
    this.channels = channels;
    this.notices = notices;
  }

  /**
   * The configured alerts, if there are any.
   *
   * @param notices hears when the webhook does not take a digest, which is then sent again later
   */
  public static Optional<Alerts> of(
      Warehouse warehouse, AlertTargets targets, InstantSource clock, Consumer<String> notices) {
    return of(warehouse, targets.topic(), Webhook.of(targets, System::getenv), clock, notices);
  }

  static Optional<Alerts> of(
      Warehouse warehouse,
      @Nullable String topic,
      Optional<Webhook> webhook,
      InstantSource clock,
      Consumer<String> notices) {
    List<AlertChannel> channels = new ArrayList<>();
    // The webhook goes first, as only the topic's failures are thrown.
    webhook.ifPresent(
        chat -> channels.add(new AlertChannel(warehouse, WEBHOOK, chat::post, clock)));
    if (topic != null) {
      channels.add(new AlertChannel(warehouse, TOPIC, new SnsTopic(topic)::publish, clock));
    }
    return channels.isEmpty() ? Optional.empty() : Optional.of(new Alerts(channels, notices));
  }

  /** Takes the cautions that stand now. The next digest has those that no event has announced. */
  public void note(List<Caution> cautions) {
    channels.forEach(channel -> channel.note(cautions));
  }

  /** Sends what there is, unless a digest has gone out lately. */
  public void whenIdle() {
    onEach(AlertChannel::whenIdle);
  }

  /** Sends what there is only if the job has not been idle for long, as in a backfill. */
  public void whenBusy() {
    onEach(AlertChannel::whenBusy);
  }

  /** Sends what there is. */
  public void send() {
    onEach(AlertChannel::send);
  }

  private void onEach(Consumer<AlertChannel> action) {
    for (AlertChannel channel : channels) {
      try {
        action.accept(channel);
      } catch (Webhook.Undelivered e) {
        String notice = e.getMessage() + " The alert will be sent again.";
        LOG.warn("{}", notice);
        notices.accept(notice);
      }
    }
  }
}
