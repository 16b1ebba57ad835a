package io.sheetberg.load.staging;

import io.sheetberg.lake.rows.DamagedTableException;
import java.util.function.Supplier;

/**
 * A fault of the disk, the catalog or the network, met while a file was read and not the file's
 * doing.
 */
public final class PlatformFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private PlatformFault(RuntimeException cause) {
    super(cause.getMessage(), cause);
  }

  public static <T> T ifCallFails(Supplier<T> call) {
    try {
      return call.get();
    } catch (DamagedTableException lasting) {
      throw lasting;
    } catch (RuntimeException e) {
      throw new PlatformFault(e);
    }
  }

  static void ifFails(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      throw new PlatformFault(e);
    }
  }
}
