package io.sheetberg.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The programs that a test starts. Their output goes to target/aws-logs. */
final class Processes implements AutoCloseable {
  static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
  static final Path TOOLS = PROJECT.resolve(".ci/tools");
  static final Path JAVA = Path.of(System.getProperty("java.home"));
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final Map<String, String> environment;
  private final List<Process> started = new ArrayList<>();

  /**
   * @param environment stands in place of this machine's own AWS settings
   */
  Processes(Map<String, String> environment) {
    if (!Files.isDirectory(TOOLS)) {
      throw new IllegalStateException("Run .ci/setup-aws first");
    }
    this.environment = environment;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  static ConditionFactory eventually() {
    return Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(500));
  }

  static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void awaitPort(int port) {
    eventually()
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
  }

  /** A command for a JVM that starts quickly. */
  static List<String> java(Path home, List<Path> classPath, String... rest) {
    List<String> command = new ArrayList<>();
    command.add(home.resolve("bin/java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g"));
    command.addAll(List.of("--add-opens=java.base/java.util=ALL-UNNAMED", "-cp"));
    command.add(String.join(File.pathSeparator, classPath.stream().map(Path::toString).toList()));
    command.addAll(List.of(rest));
    return command;
  }

  static String output(String name) {
    try {
      return new String(Files.readAllBytes(log(name)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized Process start(String name, Path folder, List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(key -> key.startsWith("AWS_"));
    builder.environment().putAll(environment);
    try {
      Files.createDirectories(log(name).getParent());
      started.add(builder.redirectErrorStream(true).redirectOutput(log(name).toFile()).start());
      return started.get(started.size() - 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a program to its end, and returns its exit status. */
  int run(String name, Path folder, List<String> command) {
    return start(name, folder, command)
        .onExit()
        .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .join()
        .exitValue();
  }

  @Override
  public synchronized void close() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }

  private static Path log(String name) {
    // Two JVMs run tests at once.
    return Path.of("target/aws-logs", name + "-" + ProcessHandle.current().pid() + ".log")
        .toAbsolutePath();
  }
}
