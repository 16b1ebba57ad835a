package io.sheetberg.job.source;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.result.Event;
import io.sheetberg.job.discovery.Discovery;
import io.sheetberg.job.source.Assignment.Sequel;
import io.sheetberg.job.source.Ticket.Lane;
import io.sheetberg.load.Bundling;
import io.sheetberg.load.CrashCounter;
import io.sheetberg.load.FileTask;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work that is due, in a queue for each lane, and the workers that are free to take it. Only so
 * many bundles of a lane are out at a time, which bounds the results that wait in the committer's
 * memory behind a slow one.
 */
final class Backlog {
  /** Two full commits, beside two bundles for each worker. */
  static final int UNCOMMITTED = 64;

  private final int workers;
  private final Map<Lane, Deque<Assignment>> queues = new EnumMap<>(Lane.class);
  private final Multiset<Lane> tickets = HashMultiset.create();
  private final Multiset<Lane> uncommitted = HashMultiset.create();
  private final Set<Slot> free = new LinkedHashSet<>();
  private final Map<Slot, Assignment> running = new HashMap<>();
  private int rounds;

  private record Slot(String process, int subtask, Lane lane) {}

  Backlog(int workers) {
    this.workers = workers;
  }

  void add(Discovery.Round round) {
    rounds++;
    if (!round.notices().isEmpty()) {
      queue(Lane.SMALL, round.configText(), List.of(), round.notices(), Sequel.NONE);
    }
    List<FileTask> run = new ArrayList<>();
    List<List<FileTask>> bundles = new ArrayList<>();
    for (FileTask task : round.due()) {
      if (isSmall(task) && CrashCounter.isSuspect(task.crashes())) {
        bundles.addAll(Bundling.of(run, each -> each.file().size(), workers));
        bundles.add(List.of(task));
        run.clear();
      } else if (isSmall(task)) {
        run.add(task);
      }
    }
    bundles.addAll(Bundling.of(run, each -> each.file().size(), workers));
    bundles.forEach(tasks -> queue(Lane.SMALL, round.configText(), tasks, List.of(), Sequel.NONE));
    for (FileTask task : round.due()) {
      if (!isSmall(task)) {
        queue(Lane.LARGE, round.configText(), List.of(task), List.of(), Sequel.NONE);
      }
    }
  }

  void add(WorkOrder order) {
    Ticket ticket = new Ticket(Lane.REQUESTED, order.number(), 0);
    queue(Lane.REQUESTED)
        .add(new Assignment(ticket, order.configText(), List.of(), List.of(), order, Sequel.NONE));
  }

  /** Adds an empty assignment that tells the committer that every file found so far is decided. */
  void caughtUp(String configText) {
    queue(Lane.SMALL, configText, List.of(), List.of(), Sequel.CAUGHT_UP);
  }

  /** Adds an empty assignment that tells the committer, after all others, that the input ends. */
  void end(String configText) {
    queue(Lane.LARGE, configText, List.of(), List.of(), Sequel.END);
  }

  void free(String process, int subtask, Lane lane) {
    Slot slot = new Slot(process, subtask, lane);
    running.remove(slot);
    free.add(slot);
  }

  void committed(Lane lane) {
    uncommitted.remove(lane);
  }

  /** Gives work to the free workers. */
  void assign(ObjIntConsumer<Assignment> toSubtask) {
    // A suspect that has started may let work start that was passed over before it.
    for (boolean hasAssigned = true; hasAssigned; ) {
      hasAssigned = false;
      for (Slot slot : List.copyOf(free)) {
        Assignment next = next(slot.lane());
        if (next != null && mayStart(next, slot.process())) {
          queue(slot.lane()).remove();
          free.remove(slot);
          boolean isBacklog =
              next.sequel() == Sequel.NONE && (isReadingFiles() || !queue(slot.lane()).isEmpty());
          running.put(slot, next);
          if (slot.lane() != Lane.REQUESTED) {
            uncommitted.add(slot.lane());
          }
          toSubtask.accept(isBacklog ? next.with(Sequel.BACKLOG) : next, slot.subtask());
          hasAssigned = true;
        }
      }
    }
  }

  /** How many rounds have been added. */
  int rounds() {
    return rounds;
  }

  /** Whether the files of all rounds have been read. */
  boolean isDone() {
    return queue(Lane.SMALL).isEmpty() && queue(Lane.LARGE).isEmpty() && !isReadingFiles();
  }

  private boolean isReadingFiles() {
    return running.keySet().stream().anyMatch(slot -> slot.lane() != Lane.REQUESTED);
  }

  private @Nullable Assignment next(Lane lane) {
    return uncommitted.count(lane) < UNCOMMITTED + 2 * workers ? queue(lane).peek() : null;
  }

  /**
   * A suspect has a process to itself, so that a crash there is its own. While one waits for that,
   * the least busy process takes nothing else. The other processes go on.
   */
  private boolean mayStart(Assignment next, String process) {
    List<Assignment> beside = runningIn(process);
    if (next.isSuspect()) {
      return beside.isEmpty();
    }
    boolean isSuspectWaiting =
        Stream.of(Lane.values()).map(this::next).anyMatch(head -> head != null && head.isSuspect());
    return beside.stream().noneMatch(Assignment::isSuspect)
        && !(isSuspectWaiting && process.equals(leastBusyProcess()));
  }

  private String leastBusyProcess() {
    return free.stream()
        .map(Slot::process)
        .distinct()
        .min(
            Comparator.comparingInt((String process) -> runningIn(process).size())
                .thenComparing(Comparator.naturalOrder()))
        .orElseThrow();
  }

  private List<Assignment> runningIn(String process) {
    return List.copyOf(Maps.filterKeys(running, slot -> slot.process().equals(process)).values());
  }

  private void queue(
      Lane lane, String configText, List<FileTask> tasks, List<Event> notices, Sequel sequel) {
    long afterSmall = lane == Lane.LARGE ? tickets.count(Lane.SMALL) : 0;
    Ticket ticket = new Ticket(lane, tickets.add(lane, 1), afterSmall);
    queue(lane).add(new Assignment(ticket, configText, tasks, notices, null, sequel));
  }

  private Deque<Assignment> queue(Lane lane) {
    return queues.computeIfAbsent(lane, unused -> new ArrayDeque<>());
  }

  private static boolean isSmall(FileTask task) {
    return task.file().size() <= Bundling.MOST_BYTES;
  }
}
