package io.sheetberg.job.sink;

import io.sheetberg.job.source.Assignment;
import io.sheetberg.job.source.ReadResult;
import io.sheetberg.job.source.Ticket;
import io.sheetberg.load.Bundle;
import java.util.List;

/** Workers' results that hold no files. */
final class Results {
  private Results() {}

  static ReadResult small(long number) {
    return of(new Ticket(Ticket.Lane.SMALL, number, 0), "", Assignment.Sequel.NONE);
  }

  static ReadResult large(long number, long afterSmall) {
    return of(new Ticket(Ticket.Lane.LARGE, number, afterSmall), "", Assignment.Sequel.NONE);
  }

  static ReadResult of(Ticket ticket, String configText, Assignment.Sequel sequel) {
    return new ReadResult(
        ticket, configText, new Bundle(List.of(), List.of(), 0), List.of(), sequel);
  }
}
