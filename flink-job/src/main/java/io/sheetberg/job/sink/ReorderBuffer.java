package io.sheetberg.job.sink;

import io.sheetberg.job.source.ReadResult;
import io.sheetberg.job.source.Ticket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lets results through in the order of their {@link Ticket}s, however they arrive. */
final class ReorderBuffer {
  private final Map<Long, ReadResult> small = new HashMap<>();
  private final Map<Long, ReadResult> large = new HashMap<>();
  private long nextSmall;
  private long nextLarge;

  /** Takes a result, and returns those whose turn has come. */
  List<ReadResult> offer(ReadResult result) {
    Ticket ticket = result.ticket();
    (ticket.lane() == Ticket.Lane.SMALL ? small : large).put(ticket.number(), result);
    List<ReadResult> due = new ArrayList<>();
    for (ReadResult next = small.remove(nextSmall); next != null; next = small.remove(nextSmall)) {
      due.add(next);
      nextSmall++;
    }
    for (ReadResult next = large.get(nextLarge);
        next != null && next.ticket().afterSmall() <= nextSmall;
        next = large.get(nextLarge)) {
      due.add(next);
      large.remove(nextLarge++);
    }
    return due;
  }
}
