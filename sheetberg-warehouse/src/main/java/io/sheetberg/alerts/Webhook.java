package io.sheetberg.alerts;

import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import io.sheetberg.aws.SecretsManager;
import io.sheetberg.contract.AlertTargets;
import io.sheetberg.support.Json;
import io.sheetberg.support.SetupException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts to a chat's incoming webhook. Whoever has its address can post there, so no message or
 * exception of this class holds any part of it.
 */
public final class Webhook {
  private static final Logger LOG = LoggerFactory.getLogger(Webhook.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** Slack reads these three as markup, such as a mention of everyone or a disguised link. */
  private static final Escaper MARKUP =
      Escapers.builder()
          .addEscape('&', "&amp;")
          .addEscape('<', "&lt;")
          .addEscape('>', "&gt;")
          .build();

  /** The hosts of Teams, which takes a card. Other chats take Slack's plain text. */
  private static final List<String> TEAMS =
      List.of(".logic.azure.com", ".api.powerplatform.com", ".webhook.office.com");

  private final URI address;

  /** The chat did not take a message. */
  static final class Undelivered extends RuntimeException {
    Undelivered(String message) {
      super(message);
    }
  }

  private Webhook(URI address) {
    this.address = address;
  }

  /** Refuses a configuration whose webhook has no address, before a job starts. */
  public static void requireAddress(AlertTargets targets) {
    of(targets, System::getenv).ifPresent(webhook -> LOG.info("Alerts go to a webhook"));
  }

  /**
   * The configured webhook, if there is one.
   *
   * @param environment looks up an environment variable
   * @throws SetupException if its address is not where the configuration says
   */
  static Optional<Webhook> of(AlertTargets targets, UnaryOperator<@Nullable String> environment) {
    String variable = targets.webhookEnv();
    String secret = targets.webhookSecret();
    if (variable != null) {
      return Optional.of(at(environment.apply(variable), "The environment variable " + variable));
    }
    return Optional.ofNullable(secret)
        .map(id -> at(new SecretsManager().secret(id), "The secret " + id));
  }

  private static Webhook at(@Nullable String address, String holder) {
    try {
      URI uri = new URI(address == null ? "" : address.strip());
      if (uri.getHost() != null && String.valueOf(uri.getScheme()).matches("https?")) {
        return new Webhook(uri);
      }
    } catch (URISyntaxException quotesTheAddress) {
      // Reported below, without it.
    }
    throw new SetupException(
        holder
            + (address == null ? " is not set" : " does not hold an https:// address")
            + ". Put the webhook's address there, or take it out of `alerts`.");
  }

  void post(String subject, String message) {
    // The subject has the counts with which the message starts.
    String details = message.substring(message.indexOf('\n') + 1).strip();
    HttpRequest request =
        HttpRequest.newBuilder(address)
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json; charset=utf-8")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body(address.getHost(), subject, details)))
            .build();
    try {
      HttpClient client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(TIMEOUT)
              .build();
      int status = client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
      if (status / 100 != 2) {
        throw new Undelivered("The webhook answered with HTTP status " + status + ".");
      }
    } catch (IOException e) {
      throw new Undelivered("The webhook cannot be reached: " + e.getClass().getSimpleName() + ".");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Undelivered("The job stopped before the webhook answered.");
    }
  }

  /** Files' names are in the text, so neither form lets the chat read it as Markdown. */
  static byte[] body(String host, String subject, String message) {
    String text = subject + "\n\n" + message;
    if (TEAMS.stream().noneMatch(host::endsWith)) {
      return Json.write(Map.of("text", MARKUP.escape(text), "mrkdwn", false));
    }
    List<?> lines = text.lines().filter(line -> !line.isBlank()).map(Webhook::plainLine).toList();
    Map<String, ?> card = Map.of("type", "AdaptiveCard", "version", "1.2", "body", lines);
    Map<String, ?> attachment =
        Map.of("contentType", "application/vnd.microsoft.card.adaptive", "content", card);
    return Json.write(Map.of("type", "message", "attachments", List.of(attachment)));
  }

  private static Map<String, ?> plainLine(String line) {
    return Map.of(
        "type", "RichTextBlock", "inlines", List.of(Map.of("type", "TextRun", "text", line)));
  }
}
