package io.sheetberg.conform;

import java.util.List;

/**
 * Some thousands of typed records, column by column. Never changed once handed to a {@link
 * SheetSink}, which may keep it. Arrays may be longer than {@code size}.
 *
 * @param sourceColumns each record's column in the sheet; empty unless the target is unpivoted
 * @param vectors one for each of the target's columns
 */
public record RecordBatch(
    Target target, int size, int[] sourceRows, int[] sourceColumns, List<Vector> vectors) {}
