package io.sheetberg.aws;

import com.google.common.base.Throwables;
import java.util.Arrays;

/**
 * Marks, as a suppressed exception, a request that AWS will never accept as it is, such as one for
 * a table that is too large. Callers can then tell one without loading the SDK.
 */
public final class RejectedRequest extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RejectedRequest() {
    super("Sending the same request again will not help", null, false, false);
  }

  public static boolean caused(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .flatMap(cause -> Arrays.stream(cause.getSuppressed()))
        .anyMatch(RejectedRequest.class::isInstance);
  }
}
