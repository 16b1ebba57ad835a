package io.sheetberg.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.sheetberg.support.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * Stands on loopback in front of moto. It records calls, holds them to {@link GlueRules}, and can
 * delay or spoil them.
 */
final class Proxy {
  private static final Set<String> OWN_HEADERS =
      Set.of("host", "connection", "content-length", "expect", "transfer-encoding", "date");

  final GlueRules glue;
  private final URI moto;
  private final HttpServer server;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
  private final Queue<Rule> rules = new ConcurrentLinkedQueue<>();
  private volatile Duration latency = Duration.ZERO;

  enum Fault {
    DENY,
    THROTTLE,
    /** S3's answer to one of two conditional writes in flight. */
    CONFLICT,
    /** The call takes effect, and its caller is told of a server error. */
    LOSE_ANSWER
  }

  private record Rule(Predicate<Call> calls, Fault fault, AtomicInteger left) {}

  Proxy(URI moto) throws IOException {
    this.moto = moto;
    this.glue = new GlueRules(moto);
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.setExecutor(Threads.pool("proxy", 128));
    server.createContext("/", this::handle);
    server.start();
  }

  URI endpoint() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  List<Call> calls() {
    return List.copyOf(calls);
  }

  /** Spoils the next so many calls of an action on resources that contain some text. */
  void spoil(String action, String resource, Fault fault, int times) {
    Predicate<Call> matches = c -> c.action().equals(action) && c.resource().contains(resource);
    rules.add(new Rule(matches, fault, new AtomicInteger(times)));
  }

  void delay(Duration each) {
    latency = each;
  }

  void reset() {
    calls.clear();
    rules.clear();
    latency = Duration.ZERO;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      Call call = Call.of(exchange, body);
      calls.add(call);
      Uninterruptibles.sleepUninterruptibly(latency);
      for (Rule rule : rules) {
        if (rule.calls().test(call) && rule.left().getAndDecrement() > 0) {
          spoil(exchange, body, rule.fault());
          return;
        }
      }
      if (!GlueRules.governs(call)) {
        pass(exchange, body);
        return;
      }
      synchronized (glue) {
        Optional<GlueRules.Refusal> refusal = glue.check(body);
        if (refusal.isPresent()) {
          refuse(exchange, 400, refusal.get().code(), refusal.get().message());
        } else {
          pass(exchange, body);
        }
      }
    }
  }

  private void pass(HttpExchange exchange, byte[] body) throws IOException {
    HttpResponse<byte[]> response = forward(exchange, body);
    boolean isHead = exchange.getRequestMethod().equals("HEAD");
    response.headers().map().entrySet().stream()
        .filter(header -> isHead || !OWN_HEADERS.contains(header.getKey()))
        .forEach(header -> exchange.getResponseHeaders().put(header.getKey(), header.getValue()));
    answer(exchange, response.statusCode(), response.body());
  }

  private void spoil(HttpExchange exchange, byte[] body, Fault fault) throws IOException {
    boolean isJson = exchange.getRequestHeaders().containsKey("X-Amz-Target");
    switch (fault) {
      case DENY ->
          refuse(exchange, isJson ? 400 : 403, "AccessDenied" + (isJson ? "Exception" : ""));
      case THROTTLE ->
          refuse(exchange, isJson ? 400 : 503, isJson ? "ThrottlingException" : "SlowDown");
      case CONFLICT -> refuse(exchange, 409, "ConditionalRequestConflict");
      case LOSE_ANSWER -> {
        forward(exchange, body);
        refuse(exchange, 500, "InternalError");
      }
    }
  }

  private HttpResponse<byte[]> forward(HttpExchange exchange, byte[] body) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(moto.toString() + exchange.getRequestURI()))
            .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
    exchange.getRequestHeaders().entrySet().stream()
        .filter(header -> !OWN_HEADERS.contains(header.getKey().toLowerCase(Locale.ROOT)))
        .forEach(header -> header.getValue().forEach(v -> request.header(header.getKey(), v)));
    // S3 checks and writes in one step, and moto in two.
    synchronized (exchange.getRequestHeaders().containsKey("If-None-Match") ? this : request) {
      try {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IOException(e);
      }
    }
  }

  private static void refuse(HttpExchange exchange, int status, String code) throws IOException {
    refuse(exchange, status, code, "No");
  }

  private static void refuse(HttpExchange exchange, int status, String code, String message)
      throws IOException {
    String body =
        exchange.getRequestHeaders().containsKey("X-Amz-Target")
            ? "{\"__type\": \"" + code + "\", \"Message\": \"" + message + "\"}"
            : "<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>";
    answer(exchange, status, body.getBytes(UTF_8));
  }

  private static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    boolean isEmpty = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, isEmpty ? -1 : body.length);
    if (!isEmpty) {
      exchange.getResponseBody().write(body);
    }
  }
}
