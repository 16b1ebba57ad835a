package io.sheetberg.layout.sums;

/** The way that a sweep walks: down it finds totals below their rows, and up those above. */
enum Direction {
  DOWN,
  UP;

  Direction opposite() {
    return this == DOWN ? UP : DOWN;
  }
}
