package io.sheetberg.workbook;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** The faults worked around in one file: each once, and in one order whichever thread met them. */
public final class Repairs {
  private final Set<String> faults = new ConcurrentSkipListSet<>();

  public void add(String fault) {
    faults.add(fault);
  }

  public List<String> list() {
    return List.copyOf(faults);
  }
}
