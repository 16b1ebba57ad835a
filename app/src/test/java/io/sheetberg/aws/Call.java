package io.sheetberg.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import io.sheetberg.store.Locations;
import io.sheetberg.support.Json;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;

/**
 * A request as IAM would see it, worked out from the wire.
 *
 * @param caller its access key
 */
record Call(String caller, String action, String resource) {
  static Call of(HttpExchange exchange, byte[] body) {
    String signature = exchange.getRequestHeaders().getFirst("Authorization");
    List<String> scope = Splitter.on('/').splitToList(signature.replaceFirst(".*Credential=", ""));
    String caller = scope.get(0);
    String service = scope.get(3);
    String arn = "arn:aws:%s:%s:%s:".formatted(service, scope.get(2), Moto.ACCOUNT);
    if (service.equals("s3")) {
      return onS3(caller, exchange);
    }
    if (service.equals("sns")) {
      Map<String, String> form =
          Splitter.on('&').withKeyValueSeparator('=').split(new String(body, UTF_8));
      return new Call(
          caller, "sns:" + form.get("Action"), URLDecoder.decode(form.get("TopicArn"), UTF_8));
    }
    String operation = exchange.getRequestHeaders().getFirst("X-Amz-Target");
    String action = service + ":" + operation.replaceAll(".*\\.|Batch$", "");
    JsonNode request = Json.read(body, JsonNode.class);
    return new Call(
        caller,
        action,
        switch (service) {
          case "sqs" -> arn + Locations.name(request.path("QueueUrl").asText());
          case "secretsmanager" -> arn + "secret:" + request.path("SecretId").asText() + "-AbCdEf";
          default -> arn + inGlue(request);
        });
  }

  private static String inGlue(JsonNode request) {
    String name = request.findPath("Name").asText();
    return request.has("DatabaseName")
        ? "table/" + request.get("DatabaseName").asText() + "/" + name
        : "database/" + name;
  }

  private static Call onS3(String caller, HttpExchange exchange) {
    String path = CharMatcher.is('/').trimFrom(exchange.getRequestURI().getPath());
    String query = String.valueOf(exchange.getRequestURI().getQuery());
    String action =
        switch (exchange.getRequestMethod()) {
          case "GET", "HEAD" -> path.contains("/") ? "GetObject" : "ListBucket";
          case "DELETE" -> query.contains("uploadId") ? "AbortMultipartUpload" : "DeleteObject";
          default -> query.equals("delete") ? "DeleteObject" : "PutObject";
        };
    return new Call(caller, "s3:" + action, "arn:aws:s3:::" + path);
  }
}
