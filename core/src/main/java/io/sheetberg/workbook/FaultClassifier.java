package io.sheetberg.workbook;

import com.google.common.base.Throwables;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;

/** Decides whether the file or the machine is to blame for what a library threw. */
public final class FaultClassifier {
  private FaultClassifier() {}

  /** The refusal for a broken file; {@code fault} continues "The file is damaged: …". */
  public static UnreadableFileException damaged(String fault) {
    return new UnreadableFileException(damageMessage(fault));
  }

  /** Libraries wrap both kinds of fault in exceptions of their own, so the causes decide. */
  public static RuntimeException blame(Exception thrown) {
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof UnreadableFileException refusal) {
        return refusal;
      }
      if (cause instanceof IOException failure && isFromMachine(failure)) {
        return new UncheckedIOException(failure);
      }
      if (cause instanceof CharacterCodingException) {
        return new UnreadableFileException(
            "The text is not all in one known encoding. Save the file as UTF-8, or set `encoding`"
                + " in its contract.",
            thrown);
      }
    }
    return new UnreadableFileException(damageMessage("it is cut short or malformed"), thrown);
  }

  private static String damageMessage(String fault) {
    return "The file is damaged: " + fault + ". Send it again, or open it and save a new copy.";
  }

  /** A failed system call is a plain IOException, known only by the native method that threw it. */
  private static boolean isFromMachine(IOException failure) {
    StackTraceElement[] frames = failure.getStackTrace();
    return failure instanceof FileSystemException
        || failure instanceof FileNotFoundException
        || failure instanceof ClosedChannelException
        || (frames.length > 0 && frames[0].isNativeMethod());
  }
}
