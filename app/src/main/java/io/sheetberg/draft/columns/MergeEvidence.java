package io.sheetberg.draft.columns;

import io.sheetberg.draft.survey.HeaderWording;
import io.sheetberg.draft.survey.HeaderWording.Likeness;
import io.sheetberg.draft.survey.ValueProfile;
import io.sheetberg.values.ColumnType.Kind;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What speaks for two headers being one column. Numbers need the most, because a wrong merge of two
 * amounts gives a sum that looks right.
 *
 * @param sides on how many of their two sides they have had the same neighbour
 */
record MergeEvidence(ObservedHeader first, ObservedHeader second, Likeness likeness, int sides) {
  /** From the weakest. */
  enum Confidence {
    APART,
    /** Left for a person. */
    DOUBTFUL,
    /** Merged, with the reason beside it. */
    LIKELY,
    SURE
  }

  // Logarithms of ratios: about three times, and about a seventh more.
  private static final double SAME_SCALE = 1.1;
  private static final double SAME_FIGURES = 0.14;

  static MergeEvidence of(ObservedHeader first, ObservedHeader second, int sides) {
    if (first.isUnnamed() != second.isUnnamed()) {
      return new MergeEvidence(first, second, Likeness.UNRELATED, sides);
    }
    boolean isOpposed =
        !first.dateWords().equals(second.dateWords())
            || HeaderWording.differInCurrency(first.text(), second.text());
    Likeness words = first.wording().likeness(second.wording());
    return new MergeEvidence(first, second, isOpposed ? Likeness.OPPOSED : words, sides);
  }

  Confidence confidence() {
    Kind own = plain(first.values().kind());
    Kind other = plain(second.values().kind());
    if (likeness == Likeness.SAME) {
      return Confidence.SURE;
    }
    if (likeness == Likeness.OPPOSED && (first.hasSiblings() || second.hasSiblings())) {
      return Confidence.APART;
    }
    boolean isComparable = own == null || other == null || own == other;
    if (isComparable && likeness != Likeness.OPPOSED && agrees(own == other ? own : null)) {
      return Confidence.LIKELY;
    }
    return likeness == Likeness.CONTAINED || (samePlace() && isComparable)
        ? Confidence.DOUBTFUL
        : Confidence.APART;
  }

  /** Orders merges of the same confidence. */
  int weight() {
    return (sharesTexts() ? 8 : 0) + 2 * sides + likeness.ordinal();
  }

  String reasons() {
    return String.join(
        ", ",
        Stream.of(
                likeness.compareTo(Likeness.CONTAINED) >= 0 ? "like names" : "",
                samePlace() ? "same place" : "",
                sharesTexts() ? "same values" : "",
                hasSameFigures() ? "like figures" : "")
            .filter(reason -> !reason.isEmpty())
            .toList());
  }

  /** {@code kind} is null if one of them has had no value. */
  private boolean agrees(@Nullable Kind kind) {
    boolean isContained = likeness == Likeness.CONTAINED;
    if (kind == Kind.STRING) {
      return sharesTexts()
          ? samePlace() || likeness != Likeness.UNRELATED
          : samePlace() && isContained && first.values().isSpeltLike(second.values());
    }
    if (kind == Kind.DOUBLE && samePlace()) {
      return isContained
          ? first.values().typicalGap(second.values()) < SAME_SCALE
          : likeness == Likeness.SHARES_A_WORD && hasSameFigures();
    }
    return samePlace() && isContained;
  }

  private boolean samePlace() {
    return sides > 0;
  }

  private boolean sharesTexts() {
    return first.values().sharesTextsWith(second.values());
  }

  /** Figures drift over the years, so the sheets at each header's ends are compared. */
  private boolean hasSameFigures() {
    for (ValueProfile own : ends(first)) {
      for (ValueProfile other : ends(second)) {
        if (own.kind() == Kind.DOUBLE
            && other.kind() == Kind.DOUBLE
            && own.typicalGap(other) < SAME_FIGURES
            && own.meanGap(other) < SAME_FIGURES) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<ValueProfile> ends(ObservedHeader header) {
    return List.of(
        header.bySheet().firstEntry().getValue(), header.bySheet().lastEntry().getValue());
  }

  private static @Nullable Kind plain(@Nullable Kind kind) {
    return kind == Kind.TIMESTAMP ? Kind.DATE : kind;
  }
}
