package io.sheetberg.inspect;

import org.jspecify.annotations.Nullable;

/**
 * One sheet of an {@link Inspection}.
 *
 * @param preview empty if the sheet was passed over
 * @param reason why the sheet, or one of its tables, was passed over
 */
record InspectedSheet(SheetPreview preview, @Nullable String reason) {}
