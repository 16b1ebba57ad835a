package io.sheetberg.conform.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one readable file gave.
 *
 * @param held why the file must not load, with the fix; null if it may
 * @param events drift, totals and repairs; not {@code column_added} or {@code file_held}, which
 *     only the coordinator can know
 */
public record FileResult(
    List<SheetResult> sheets,
    List<Event> events,
    @Nullable String held,
    boolean repaired,
    long comments) {}
