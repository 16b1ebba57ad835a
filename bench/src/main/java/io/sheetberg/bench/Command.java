package io.sheetberg.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A process that ran to its end: its time by the clock, and its standard output. */
record Command(double seconds, String output) {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  static Command run(String... words) throws IOException, InterruptedException {
    return run(new ProcessBuilder(List.of(words)));
  }

  /** Throws if the process fails. */
  static Command run(ProcessBuilder builder) throws IOException, InterruptedException {
    Path output = Path.of("bench", "target", "output.txt");
    Path errors = Path.of("bench", "target", "errors.txt");
    long start = System.nanoTime();
    int status =
        builder.redirectOutput(output.toFile()).redirectError(errors.toFile()).start().waitFor();
    double seconds = secondsSince(start);
    if (status != 0) {
      throw new IOException(
          builder.command().get(0)
              + " failed:\n"
              + Files.readString(output)
              + Files.readString(errors));
    }
    return new Command(seconds, Files.readString(output).strip());
  }

  static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }
}
