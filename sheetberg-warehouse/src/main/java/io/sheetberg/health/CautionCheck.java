package io.sheetberg.health;

import io.sheetberg.ledger.entry.FileEntry;
import java.util.List;

/** Finds some kinds of caution in one pass over the ledger. {@link Cautions} lists the checks. */
public interface CautionCheck {
  /** Takes each path's entry once, in no order. A ledger can be large, so keep little of it. */
  default void add(FileEntry entry) {}

  /** Called once, after the last entry. */
  List<Caution> cautions(Overview overview);
}
