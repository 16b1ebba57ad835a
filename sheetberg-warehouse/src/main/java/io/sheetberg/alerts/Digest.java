package io.sheetberg.alerts;

import com.google.common.base.Ascii;
import io.sheetberg.conform.result.CautionKind;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Any number of events as one message that fits SNS. It never sees an event's own message, which
 * may quote cells.
 */
final class Digest {
  /** The kinds that call for a person, the gravest first. */
  private static final List<String> KINDS =
      Stream.of(CautionKind.values()).map(CautionKind::toString).toList();

  private static final int MOST_GROUPS = 30;
  private static final int MOST_FILES = 5;
  private static final int LONGEST_SUBJECT = 99;

  private final Map<Group, Tally> groups =
      new TreeMap<>(
          Comparator.comparingInt((Group group) -> KINDS.indexOf(group.kind()))
              .thenComparing(Group::place));

  private record Group(String kind, String place) {}

  private static final class Tally {
    final Set<String> files = new LinkedHashSet<>();
    long events;
    boolean hasMoreFiles;
  }

  void add(String kind, @Nullable String table, @Nullable String column, @Nullable String file) {
    if (!KINDS.contains(kind)) {
      return;
    }
    String place = table == null ? "" : " in " + table + (column == null ? "" : "." + column);
    Tally tally = groups.computeIfAbsent(new Group(kind, place), unused -> new Tally());
    tally.events++;
    if (file != null && tally.files.size() < MOST_FILES) {
      tally.files.add(file);
    } else if (file != null && !tally.files.contains(file)) {
      tally.hasMoreFiles = true;
    }
  }

  boolean isEmpty() {
    return groups.isEmpty();
  }

  String subject(String database) {
    return Ascii.truncate("Sheetberg " + database + ": " + counts(), LONGEST_SUBJECT, "...");
  }

  /**
   * @param query finds the events themselves
   */
  String message(String query) {
    StringBuilder text = new StringBuilder(counts()).append("\n\n");
    groups.entrySet().stream()
        .limit(MOST_GROUPS)
        .forEach(group -> text.append(paragraph(group.getKey(), group.getValue())));
    if (groups.size() > MOST_GROUPS) {
      text.append("and ").append(groups.size() - MOST_GROUPS).append(" more tables or columns\n");
    }
    return text + "\n`sheetberg status` shows each fix. The reasons are in:\n" + query + "\n";
  }

  private String counts() {
    Map<String, Long> byKind = new TreeMap<>(Comparator.comparingInt(KINDS::indexOf));
    groups.forEach((group, tally) -> byKind.merge(group.kind(), tally.events, Long::sum));
    return byKind.entrySet().stream()
        .map(kind -> kind.getValue() + " " + kind.getKey())
        .collect(Collectors.joining(", "));
  }

  /** A line break in a file's name must not start a line of the message. */
  private static String paragraph(Group group, Tally tally) {
    return "%s%s: %s\n%s%s"
        .formatted(
            group.kind(),
            group.place(),
            tally.events,
            tally.files.stream()
                .map(file -> "  " + file.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?") + "\n")
                .collect(Collectors.joining()),
            tally.hasMoreFiles ? "  and others\n" : "");
  }
}
