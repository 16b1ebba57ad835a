package io.sheetberg.pipeline;

import io.sheetberg.landing.Handover;
import io.sheetberg.landing.Ticket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lets handovers through in the order of their {@link Ticket}s, however they arrive. */
final class Turnstile {
  private final Map<Long, Handover> small = new HashMap<>();
  private final Map<Long, Handover> large = new HashMap<>();
  private long nextSmall;
  private long nextLarge;

  /** Takes a handover, and returns those whose turn has come. */
  List<Handover> offer(Handover handover) {
    Ticket ticket = handover.ticket();
    (ticket.lane() == Ticket.Lane.SMALL ? small : large).put(ticket.number(), handover);
    List<Handover> due = new ArrayList<>();
    for (Handover next = small.remove(nextSmall); next != null; next = small.remove(nextSmall)) {
      due.add(next);
      nextSmall++;
    }
    for (Handover next = large.get(nextLarge);
        next != null && next.ticket().afterSmall() <= nextSmall;
        next = large.get(nextLarge)) {
      due.add(next);
      large.remove(nextLarge++);
    }
    return due;
  }
}
