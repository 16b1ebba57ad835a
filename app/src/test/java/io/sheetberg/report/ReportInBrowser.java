package io.sheetberg.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs {@code chromium} on the path, so only the {@code browser} profile selects it. */
class ReportInBrowser {
  private static final int LOADED = 0xd5f0e0;
  private static final int HELD = 0xfdebc3;
  private static final int FAILED = 0xfbd9d7;

  @TempDir Path folder;

  @Test
  void thePageIsDrawnInColourAndAsksForNothing() throws Exception {
    Trouble trouble = new Trouble(folder);
    trouble.load("<img src=/leak>");
    byte[] page = Files.readAllBytes(trouble.report("report").resolve(HtmlReport.PAGE));
    List<String> requests = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(exchange.getRequestURI().getPath());
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    Path picture = folder.resolve("page.png");

    String log;
    server.start();
    try {
      log = shoot("http://127.0.0.1:" + server.getAddress().getPort() + "/", picture);
    } finally {
      server.stop(0);
    }

    assertThat(requests).contains("/").isSubsetOf("/", "/favicon.ico");
    assertThat(log).doesNotContain("Content Security Policy");
    BufferedImage image = ImageIO.read(picture.toFile());
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    for (int colour : List.of(LOADED, HELD, FAILED)) {
      assertThat(Arrays.stream(pixels).filter(pixel -> (pixel & 0xffffff) == colour).count())
          .as("pixels of %06x", colour)
          .isGreaterThan(1000);
    }
  }

  private String shoot(String address, Path picture) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--run-all-compositor-stages-before-draw",
                "--window-size=1200,2000",
                "--user-data-dir=" + folder.resolve("profile"),
                "--screenshot=" + picture));
    if ("root".equals(System.getProperty("user.name"))) {
      // Chromium refuses to start its sandbox as root.
      command.add("--no-sandbox");
    }
    command.add(address);
    Path log = folder.resolve("chromium.log");
    Process browser =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      browser.destroyForcibly();
    }
    assertThat(browser.exitValue()).as(Files.readString(log)).isZero();
    return Files.readString(log);
  }
}
