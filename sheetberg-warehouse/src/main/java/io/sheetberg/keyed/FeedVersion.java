package io.sheetberg.keyed;

import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.values.Period;
import java.util.Optional;
import java.util.Set;

/**
 * A version of a file whose records count in a table.
 *
 * @param periods those of its sheets in that table; never empty
 * @param isNew whether this generation staged its rows
 */
public record FeedVersion(FileVersion file, Set<Optional<Period>> periods, boolean isNew) {}
