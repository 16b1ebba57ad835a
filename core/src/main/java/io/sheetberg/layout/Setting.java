package io.sheetberg.layout;

/** What one reading of a sheet knows beforehand. */
record Setting(LayoutHints hints, Merges merges, Lessons lessons) {}
