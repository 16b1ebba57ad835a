package io.sheetberg.layout.scan;

import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Line.Section;
import io.sheetberg.layout.words.Wording;
import java.util.ArrayList;
import java.util.List;

/** The section labels that a table's next record stands under. Takes the table's lines in order. */
final class OpenSections {
  /** From the outermost. Those that a total has closed stay, for the next labels to replace. */
  private final List<Section> labels = new ArrayList<>();

  private final List<Section> unplaced = new ArrayList<>();
  private int open;
  private List<String> path = List.of();

  /** The labels, the nearest last, once a line has been taken in. */
  List<String> after(Line line) {
    if (line.opens == null && labels.isEmpty() && unplaced.isEmpty()) {
      return path;
    }
    int before = open;
    while (open > 0 && labels.get(open - 1).lastRow() < line.number()) {
      labels.subList(--open, labels.size()).clear();
    }
    boolean placed = false;
    if (line.opens != null) {
      unplaced.add(line.opens);
    } else if (line.isRecord() || line.skip == SkipKind.TOTAL) {
      placed = place();
      open = line.isRecord() || !line.saysTotal() ? open : closedBy(line);
    }
    if (placed || open != before) {
      path = labels.subList(0, open).stream().map(Section::label).toList();
    }
    return path;
  }

  /** Labels that follow one another nest, and replace as many levels indented like them. */
  private boolean place() {
    if (unplaced.isEmpty()) {
      return false;
    }
    int indent = unplaced.get(0).indent();
    int peers = Items.count(unplaced, label -> !label.total() && label.indent() <= indent);
    while (peers > 0 && !labels.isEmpty() && Items.last(labels).indent() >= indent) {
      peers -= labels.remove(labels.size() - 1).indent() == indent ? 1 : 0;
    }
    labels.subList(Math.min(open, labels.size()), labels.size()).clear();
    for (Section label : unplaced) {
      // An indented label with no rows of its own is a sibling of the next.
      int depth = Math.max(label.indent(), indent + 1);
      while (!label.total() && !labels.isEmpty() && Items.last(labels).indent() >= depth) {
        labels.remove(labels.size() - 1);
      }
      labels.add(label);
    }
    unplaced.clear();
    open = labels.size();
    return true;
  }

  /** How many sections stay open after a total: a plain one closes the nearest. */
  private int closedBy(Line total) {
    String subject = Wording.subject(total.label());
    for (int level = open - 1; level >= 0; level--) {
      if (subject.isEmpty() || subject.equals(Wording.subject(labels.get(level).label()))) {
        return level;
      }
    }
    return open;
  }
}
