package io.sheetberg.aws;

import com.google.common.base.Throwables;
import java.util.Arrays;

/**
 * Marks, as a suppressed exception, a failure for want of a permission. Callers can then tell one
 * without loading the SDK.
 */
public final class AccessDenied extends RuntimeException {
  private static final long serialVersionUID = 1L;

  AccessDenied() {
    super("Trying again will not help until the permission is granted", null, false, false);
  }

  public static boolean caused(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .flatMap(cause -> Arrays.stream(cause.getSuppressed()))
        .anyMatch(AccessDenied.class::isInstance);
  }
}
