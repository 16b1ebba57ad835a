package io.sheetberg.layout.scan;

import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.features.Merges;
import io.sheetberg.layout.sums.LateFindings;

/** What one reading of a sheet knows beforehand. */
record ScanContext(LayoutHints hints, Merges merges, LateFindings late) {}
