package io.sheetberg.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The ways in which the process ends: by itself, on a signal, or when its output has no reader. */
final class Exit {
  /** What a shell reports of a process that SIGPIPE has ended. */
  private static final int BROKEN_PIPE = 141;

  private static volatile boolean isCommandDone;
  private static volatile boolean isShuttingDown;
  private static volatile @Nullable IntSupplier stopper;

  private Exit() {}

  static void prepare() {
    Scratch.open();
    Runtime.getRuntime().addShutdownHook(new Thread(Exit::tidy));
  }

  static void with(int status) {
    isCommandDone = !isShuttingDown;
    System.exit(status);
  }

  /** Registers what to run on Ctrl-C or SIGTERM. It returns the exit status. */
  static void onSignal(IntSupplier stop) {
    stopper = stop;
  }

  /** Whether the JVM is shutting down. Failures then come from that, and are not reported. */
  static boolean isShuttingDown() {
    return isShuttingDown;
  }

  /** Ends the process on a failed write, which {@link System#out} would ignore. */
  static OutputStream standardOutput() {
    return new FileOutputStream(FileDescriptor.out) {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        try {
          super.write(bytes, offset, length);
        } catch (IOException e) {
          outputFailed(e);
        }
      }
    };
  }

  private static void outputFailed(IOException failure) {
    if (isShuttingDown) {
      return;
    }
    if ("Broken pipe".equals(failure.getMessage())) {
      with(BROKEN_PIPE);
    } else {
      System.err.println("Cannot write the output: " + failure.getMessage());
      with(Sheetberg.PLATFORM_FAILED);
    }
  }

  private static void tidy() {
    isShuttingDown = true;
    IntSupplier stop = stopper;
    if (isCommandDone || stop == null) {
      Scratch.remove();
      return;
    }
    int status = Sheetberg.PLATFORM_FAILED;
    try {
      if (isSignalled()) {
        status = stop.getAsInt();
      } else {
        System.err.println("Flink has ended the job, most likely for want of memory.");
        System.err.println(Sheetberg.MORE_MEMORY);
      }
      Scratch.remove();
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  /** Flink calls {@link System#exit} when one of its threads dies, which runs the same hooks. */
  private static boolean isSignalled() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().matches("SIG\\w+ handler"));
  }
}
