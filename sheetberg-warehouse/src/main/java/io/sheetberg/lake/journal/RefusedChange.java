package io.sheetberg.lake.journal;

import com.google.common.base.Throwables;
import io.sheetberg.aws.RejectedRequest;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.lake.rows.DataFileChecks;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.support.SetupException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.RESTException;
import org.jspecify.annotations.Nullable;

/** A change that a table cannot take, however often it is tried. No table has changed. */
public final class RefusedChange extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String table;
  private final boolean isStagedFileLost;

  private RefusedChange(
      String table, String message, boolean isStagedFileLost, @Nullable Throwable cause) {
    super(message, cause);
    this.table = table;
    this.isStagedFileLost = isStagedFileLost;
  }

  /** The refusal of a table that has lost something, which {@code repair} can restore. */
  public static RefusedChange of(DamagedTableException damage) {
    return because(damage.table(), String.valueOf(damage.getMessage()));
  }

  public static RefusedChange because(String table, String message) {
    return new RefusedChange(table, message, false, null);
  }

  public static RefusedChange lostStagedFile(StagedFile file) {
    String message =
        "The new data file %s was deleted before its commit.".formatted(file.location());
    return new RefusedChange(file.table(), message, true, null);
  }

  /** The failure as a refusal, or as it is if it may pass. */
  public static RuntimeException classify(String table, RuntimeException failure) {
    if (failure instanceof DamagedTableException damage) {
      return of(damage);
    }
    if (failure instanceof RefusedChange || failure instanceof SetupException) {
      return failure;
    }
    if (DataFileChecks.isMissingFile(failure)) {
      return of(new DamagedTableException(table, "has lost a file (" + failure.getMessage() + ")"));
    }
    String reason = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return mayPass(failure)
        ? failure
        : new RefusedChange(
            table, "Table %s cannot take the change: %s".formatted(table, reason), false, failure);
  }

  public String table() {
    return table;
  }

  /** Whether it is enough to read the source files again. */
  public boolean isStagedFileLost() {
    return isStagedFileLost;
  }

  /** Whether it is a lost race, an interruption, or a fault of the disk, network or catalog. */
  private static boolean mayPass(RuntimeException failure) {
    if (RejectedRequest.caused(failure) || failure instanceof BadRequestException) {
      return false;
    }
    return Thread.currentThread().isInterrupted()
        || Throwables.getCausalChain(failure).stream()
            .anyMatch(
                cause ->
                    cause instanceof CommitFailedException
                        || cause instanceof CommitStateUnknownException
                        || cause instanceof AlreadyExistsException
                        || cause instanceof RESTException
                        || cause instanceof IOException
                        || cause instanceof SQLException
                        || cause instanceof InterruptedException
                        || cause instanceof CancellationException
                        // By name, so that a run on a folder loads nothing of AWS.
                        || cause.getClass().getName().startsWith("software.amazon."));
  }
}
