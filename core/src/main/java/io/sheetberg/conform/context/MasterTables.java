package io.sheetberg.conform.context;

import io.sheetberg.contract.FeedRules.Reference;
import org.jspecify.annotations.Nullable;

/** Looks up what a column's {@code references} names. Safe to call from several threads. */
@FunctionalInterface
public interface MasterTables {
  /** For a reading without a warehouse. */
  MasterTables UNKNOWN = reference -> null;

  /** Null if the values cannot be known, so that the reference is not checked. */
  @Nullable MasterValues valuesOf(Reference reference);
}
