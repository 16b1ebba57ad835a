package io.sheetberg.job.source;

import io.sheetberg.conform.result.Event;
import io.sheetberg.job.discovery.Discovery;
import io.sheetberg.job.source.Ticket.Lane;
import io.sheetberg.load.Bundling;
import io.sheetberg.load.FileTask;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/** The files that are due, in bundles, and the workers that are free to take them. */
final class Backlog {
  private final Deque<Assignment> small = new ArrayDeque<>();
  private final Deque<Assignment> large = new ArrayDeque<>();
  private final Set<Slot> free = new LinkedHashSet<>();
  private final Map<Slot, Assignment> running = new HashMap<>();
  private long smallTickets;
  private long largeTickets;
  private int rounds;

  private record Slot(int subtask, Lane lane) {}

  void add(Discovery.Round round, int workers) {
    rounds++;
    List<FileTask> run = new ArrayList<>();
    List<List<FileTask>> bundles = new ArrayList<>();
    for (FileTask task : round.due()) {
      if (task.deaths() > 0 && isSmall(task)) {
        bundles.addAll(Bundling.of(run, each -> each.file().size(), workers));
        bundles.add(List.of(task));
        run.clear();
      } else if (isSmall(task)) {
        run.add(task);
      }
    }
    bundles.addAll(Bundling.of(run, each -> each.file().size(), workers));
    if (!round.notices().isEmpty()) {
      queue(small, new Ticket(Lane.SMALL, smallTickets++, 0), round, List.of());
    }
    bundles.forEach(tasks -> queue(small, new Ticket(Lane.SMALL, smallTickets++, 0), round, tasks));
    for (FileTask task : round.due()) {
      if (!isSmall(task)) {
        queue(large, new Ticket(Lane.LARGE, largeTickets++, smallTickets), round, List.of(task));
      }
    }
  }

  void free(int subtask, Lane lane) {
    running.remove(new Slot(subtask, lane));
    free.add(new Slot(subtask, lane));
  }

  /**
   * Gives work to the free workers. A file that may have crashed a worker waits until nothing runs,
   * and nothing starts beside it.
   */
  void assign(ObjIntConsumer<Assignment> toSubtask) {
    for (Slot slot : List.copyOf(free)) {
      Deque<Assignment> lane = slot.lane() == Lane.SMALL ? small : large;
      Assignment next = lane.peek();
      if (next != null && mayStart(next)) {
        lane.remove();
        free.remove(slot);
        running.put(slot, next);
        toSubtask.accept(
            new Assignment(
                next.ticket(),
                next.configText(),
                next.tasks(),
                next.notices(),
                running.size() > 1 || !lane.isEmpty()),
            slot.subtask());
      }
    }
  }

  /** How many rounds have been added. */
  int rounds() {
    return rounds;
  }

  boolean isDone() {
    return small.isEmpty() && large.isEmpty() && running.isEmpty();
  }

  private boolean mayStart(Assignment next) {
    if (next.isSuspect()) {
      return running.isEmpty();
    }
    return Stream.concat(running.values().stream(), Stream.of(small.peek(), large.peek()))
        .noneMatch(other -> other != null && other.isSuspect());
  }

  private static void queue(
      Deque<Assignment> lane, Ticket ticket, Discovery.Round round, List<FileTask> tasks) {
    List<Event> notices = tasks.isEmpty() ? round.notices() : List.of();
    lane.add(new Assignment(ticket, round.configText(), tasks, notices, false));
  }

  private static boolean isSmall(FileTask task) {
    return task.file().size() <= Bundling.MOST_BYTES;
  }
}
